//! Finding the patterns in a text, which may be a file of one, or a post with several among words.
//!
//! A format is known by the line that it starts with. Some such lines are also marks that prose
//! uses, as `***` is, or words in it, as an apgcode is. Those count only if nothing plainer comes.

use std::mem;
use std::sync::Arc;

use num_bigint::BigInt;

use super::builder::PatternBuilder;
use super::lines::Lines;
use super::markup::FENCE;
use super::reading::{Evidence, Reading};
use super::{ReadOptions, apgcode, grid, life106, macrocell, matrix, mcell, prose, rle};
use crate::error::Result;
use crate::quadtree::Layers;
use crate::text::{after, numbers};
use crate::{Error, Pattern};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Rle,
    BareRle,
    Macrocell,
    MCell,
    Apgcode,
    Life106,
    Matrix,
    Grid,
}

/// A pattern that can still be given comments, or the section that defines its rule.
struct Open<'a> {
    syntax: Syntax,
    builder: PatternBuilder<'a>,
    cells: Result<Layers>,
    comments: Vec<Vec<u8>>,
    is_fenced: bool,
    /// It illustrates the comments of the one before, as in some of Golly's own files.
    is_aside: bool,
}

struct Scanner<'a> {
    options: &'a ReadOptions,
    /// Has the remarks since the last pattern.
    builder: PatternBuilder<'a>,
    open: Option<Open<'a>>,
    /// How many patterns have been closed, the one that is wanted, and whether any other differs.
    count: usize,
    wanted: Option<Result<Pattern>>,
    has_others: bool,
    asides: usize,
    /// What is taken if there is no plain pattern.
    doubtful: Option<Reading>,
    mentions: Vec<u8>,
    has_remarks: bool,
    /// The refusal of the first line that is no pattern's, and of the last if it is not prose.
    first_stray: Option<Error>,
    damaged: Option<Error>,
    has_damage: bool,
    /// Inside a rule section, whether it began in a fence. If not, its fences are its own text.
    rule_section: Option<bool>,
}

const ANY_FORMAT: &str = "a pattern in RLE, plaintext, Life 1.05, Life 1.06, macrocell or MCell";

pub fn read(lines: &mut Lines, options: &ReadOptions) -> Result<Pattern> {
    let mut scanner = Scanner::new(options);
    while lines.advance()? {
        scanner.take_line(lines)?;
    }
    scanner.finish(lines)
}

/// Passes over the rest of a pattern that has a fault.
fn skip_pattern(lines: &mut Lines) -> Result<()> {
    let is_last =
        |line: &[u8]| line.is_empty() || line == FENCE || line[0] != b'#' && line.contains(&b'!');
    lines.put_back();
    while lines.advance()? && !is_last(lines.line()) {}
    Ok(())
}

impl<'a> Scanner<'a> {
    fn new(options: &'a ReadOptions) -> Self {
        let (open, count, wanted, has_others, asides, doubtful, mentions) = Default::default();
        let (has_remarks, first_stray, damaged, has_damage, rule_section) = Default::default();
        let builder = PatternBuilder::new(options);
        Self {
            options,
            builder,
            open,
            count,
            wanted,
            has_others,
            asides,
            doubtful,
            mentions,
            has_remarks,
            first_stray,
            damaged,
            has_damage,
            rule_section,
        }
    }

    fn take_line(&mut self, lines: &mut Lines) -> Result<()> {
        let line = lines.line();
        if line.starts_with(b"@RULE") {
            self.rule_section.get_or_insert(lines.is_fenced());
        }
        self.rule_section.take_if(|&mut is_fenced| is_fenced && line == FENCE);
        if self.rule_section.is_some() {
            let builders =
                self.open.iter_mut().map(|open| &mut open.builder).chain([&mut self.builder]);
            return builders
                .map(|builder| builder.rule.take_section_line(lines.untrimmed(), lines.number()))
                .try_for_each(|taken| taken.map(drop));
        } else if line.is_empty() {
            return Ok(());
        } else if line == FENCE {
            self.damaged = None;
            return Ok(());
        } else if lines.number() == 1 && line.starts_with(b"PK\x03\x04") {
            return Err(lines.fault("zip files are not supported: unpack the pattern and its rule"));
        } else if let Some(syntax) = self.syntax_of(lines) {
            return self.read_pattern(syntax, lines);
        }

        let is_remark = line[0] == b'!'
            || line[0] == b'#' && (line.contains(&b' ') || !prose::is_mostly_digits(line));
        let inline = rle::inline_header(line).or_else(|| {
            rle::inline_runs(line).filter(|_| !is_remark && !self.is_commentary(lines))
        });
        if let Some(start) = inline.filter(|_| !is_remark) {
            lines.resume_at(start);
            return Ok(());
        }
        if let Some(open) = &mut self.open {
            open.comments.push(line.into());
            if open.syntax == Syntax::Macrocell && macrocell::is_node(line) {
                return Err(lines.fault("the macrocell goes on after a line that is no part of it"));
            } else if open.syntax == Syntax::MCell && after(line, "#L ").is_some() {
                return Err(lines.fault("the cells go on after a line that is no part of them"));
            }
        } else {
            let rle = inline.map(|start| &line[start..]);
            rle.into_iter()
                .chain(apgcode::mentions(line).filter(|_| !is_remark))
                .for_each(|text| self.mentions.extend(text.iter().chain(b"\n")));
        }
        if is_remark {
            self.has_remarks = true;
            // After a pattern it may be a comment that only looks like a tag.
            return self
                .builder
                .take_remark(lines)
                .map(drop)
                .or_else(|error| self.open.as_ref().map(drop).ok_or(error));
        }
        if let Some(rule) = prose::stated_rule(line) {
            self.builder.state_rule(rule, lines);
        }
        let wanted =
            if prose::is_mostly_digits(line) { "a row of only 0 and 1" } else { ANY_FORMAT };
        self.first_stray.get_or_insert_with(|| lines.expected(wanted));
        let is_damaged = !prose::is_prose(line) && prose::stated_rule(line).is_none();
        self.damaged = is_damaged.then(|| lines.expected(wanted));
        self.has_damage |= self.damaged.is_some();
        Ok(())
    }

    /// Old files explain themselves after their `!`, with diagrams and tables.
    fn is_commentary(&self, lines: &Lines) -> bool {
        let follows_rle = self
            .open
            .as_ref()
            .is_some_and(|open| matches!(open.syntax, Syntax::Rle | Syntax::BareRle));
        follows_rle && !lines.is_fenced() && !self.builder.has_heading
    }

    /// The format that the line starts, if it starts one.
    fn syntax_of(&self, lines: &Lines) -> Option<Syntax> {
        let (line, is_fenced) = (lines.line(), lines.is_fenced());
        let is_first = self.first_stray.is_none() && self.open.is_none();
        let is_commentary = self.is_commentary(lines);
        let syntax = match line {
            _ if after(line, "[M2]").is_some() => Syntax::Macrocell,
            _ if after(line, "#MCell").is_some() => Syntax::MCell,
            _ if rle::has_size(line) || is_first && rle::is_header(line) => Syntax::Rle,
            _ if apgcode::is_address(line) && !is_commentary => Syntax::Apgcode,
            [b'#', ..] if self.builder.is_life_10x => return None,
            _ if numbers::<BigInt, 2>(line).is_some()
                && memchr::memchr_iter(b',', line).count() < 2 =>
            {
                Syntax::Life106
            }
            _ if matrix::is_row(lines.untrimmed()) => Syntax::Matrix,
            _ if grid::is_row(line) => Syntax::Grid,
            _ if rle::is_plain_runs(line) || (is_first || is_fenced) && rle::may_be_runs(line) => {
                Syntax::BareRle
            }
            _ => return None,
        };
        Some(syntax).filter(|_| {
            !is_commentary || !matches!(syntax, Syntax::Life106 | Syntax::Matrix | Syntax::Grid)
        })
    }

    fn read_pattern(&mut self, syntax: Syntax, lines: &mut Lines) -> Result<()> {
        let has_no_start =
            matches!(syntax, Syntax::BareRle | Syntax::Life106 | Syntax::Matrix | Syntax::Grid);
        // The line before could be its first row.
        if let Some(error) = self.damaged.take().filter(|_| has_no_start && self.open.is_none()) {
            return Err(error);
        }
        let is_aside = self.is_commentary(lines)
            && self.open.as_ref().is_some_and(|open| !open.comments.is_empty());
        let (refusal, is_fenced, builder) =
            (lines.expected(ANY_FORMAT), lines.is_fenced(), &mut self.builder);
        if syntax != Syntax::Macrocell {
            lines.put_back();
        }
        let plain = |cells| Reading { cells, evidence: Evidence::Plain };
        let rows = match syntax {
            Syntax::Rle | Syntax::BareRle => rle::read(lines, builder).map(Ok).map(plain),
            Syntax::Macrocell => macrocell::read(lines, builder).map(Ok).map(plain),
            Syntax::MCell => mcell::read(lines, builder).map(Ok).map(plain),
            Syntax::Apgcode => apgcode::read(lines, builder).map(Ok).map(plain),
            Syntax::Life106 => life106::read(lines, builder),
            Syntax::Matrix => matrix::read(lines, builder),
            Syntax::Grid => grid::read(lines, builder),
        };
        let rows = match rows {
            // Another pattern's fault is no reason to refuse the wanted one.
            Err(error @ Error::Text(_)) if self.options.pick.is_some() || self.open.is_some() => {
                skip_pattern(lines)?;
                plain(Err(error))
            }
            other => other?,
        };
        let is_like_last =
            self.open.as_ref().is_some_and(|open| open.syntax == syntax && !open.is_fenced);
        if rows.evidence != Evidence::Plain && !is_fenced && !is_like_last {
            if syntax == Syntax::Matrix {
                // More of its rows may follow a gap.
                self.damaged = Some(lines.fault("the rows of 0 and 1 are broken here"));
            }
            if self.doubtful.replace(rows).is_some() {
                self.first_stray.get_or_insert(refusal);
                self.has_damage = true;
            }
            return Ok(());
        }
        let builder = mem::replace(&mut self.builder, PatternBuilder::new(self.options));
        let open =
            Open { syntax, builder, cells: rows.cells, comments: Vec::new(), is_fenced, is_aside };
        let Some(mut last) = self.open.replace(open) else { return Ok(()) };
        if !is_aside {
            last.comments.clear();
        }
        self.close(last)
    }

    fn close(&mut self, Open { mut builder, cells, comments, is_aside, .. }: Open) -> Result<()> {
        comments.iter().try_for_each(|line| builder.add_comment(line))?;
        let pattern = cells.and_then(|cells| builder.finish(cells));
        self.count += 1;
        if self.count == self.options.pick.map_or(1, usize::from) {
            self.wanted = Some(pattern);
        } else if is_aside {
            self.asides += 1;
        } else {
            // A reply often quotes the pattern that it is about.
            self.has_others |=
                !matches!((&self.wanted, &pattern), (Some(Ok(first)), Ok(other)) if first == other);
        }
        Ok(())
    }

    fn finish(mut self, lines: &Lines) -> Result<Pattern> {
        let Some(last) = self.open.take() else { return self.finish_in_doubt(lines) };
        self.close(last)?;
        match self.wanted {
            Some(pattern) if self.options.pick.is_some() => pattern,
            Some(pattern) if !self.has_others => pattern.map(|mut pattern| {
                Arc::make_mut(pattern.metadata.get_or_insert_default()).unread_patterns =
                    self.asides;
                pattern
            }),
            _ => Err(Error::WhichPattern { count: self.count }),
        }
    }

    fn finish_in_doubt(self, lines: &Lines) -> Result<Pattern> {
        let is_alone = self.first_stray.is_none();
        let doubtful = self.doubtful.filter(|rows| match rows.evidence {
            Evidence::Hashes { rows } => {
                !self.has_remarks && (is_alone || rows > 1 && !self.has_damage)
            }
            _ => is_alone,
        });
        match doubtful {
            _ if !self.mentions.is_empty() => {
                read(&mut Lines::new(&self.mentions[..], &self.options.control)?, self.options)
            }
            Some(_) if self.options.pick.is_some_and(|pick| pick.get() > 1) => {
                Err(Error::WhichPattern { count: 1 })
            }
            Some(rows) => self.builder.finish(rows.cells?),
            None if self.builder.is_life_10x && is_alone => self.builder.finish(Layers::default()),
            None => {
                Err(self.first_stray.unwrap_or_else(|| lines.fault("the file holds no pattern")))
            }
        }
    }
}
