//! The statement as one web page. DOMjudge shows a `problem.html` and cannot typeset TeX.
//!
//! This knows only the TeX that our own three statements use.

use std::fmt::Write as _;

use gridwright_tetris::Piece;

use crate::error::Error;
use crate::problem::Problem;

/// TeX that stands alone, and its HTML.
const SYMBOLS: &[(&str, &str)] = &[
    ("<", "&lt;"),
    (r"\le", "≤"),
    (r"\,", "&thinsp;"),
    (r"\#", "#"),
    (r"\begin{itemize}", "<ul>"),
    (r"\end{itemize}", "</ul>"),
    (r"\begin{enumerate}", "<ol>"),
    (r"\end{enumerate}", "</ol>"),
    (r"\begin{center}", "<pre>"),
    (r"\end{center}", "</pre>"),
    (r"\item ", "<li>"),
    ("\n\n", "\n<p>"),
];

/// Commands of one argument, and their elements.
const COMMANDS: &[(&str, &str)] = &[
    (r"\problemname{", "h1"),
    (r"\section*{", "h2"),
    (r"\texttt{", "code"),
    (r"\emph{", "em"),
    ("^{", "sup"),
];

const FIGURE: &str = r"\includegraphics[width=0.9\textwidth]{pieces.png}";

/// The statement with its limits and its example.
pub fn page(problem: Problem, tex: &str, example: &str) -> Result<String, Error> {
    let (seconds, megabytes) = (problem.time_limit().as_secs(), problem.memory_limit() >> 20);
    let (statement, answer) = (convert(tex), problem.answer(example)?);
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{problem}</title>\n\
         <body style=\"max-width: 46em; margin: 2em auto; font-family: sans-serif\">\n{statement}\
         <h2>Limits</h2>\n<p>Time: {seconds} s. Memory: {megabytes} MB.\n\
         <h2>Sample input</h2>\n<pre>{example}</pre>\n<h2>Sample output</h2>\n<pre>{answer}</pre>\n"
    ))
}

fn convert(tex: &str) -> String {
    let mut html = SYMBOLS.iter().fold(tex.to_owned(), |text, (from, to)| text.replace(from, to));
    for (command, element) in COMMANDS {
        while let Some((before, rest)) = html.split_once(command) {
            let (argument, after) = rest.split_once('}').expect("the statements' braces match");
            html = format!("{before}<{element}>{argument}</{element}>{after}");
        }
    }
    let parts = html.split('$').zip([false, true].into_iter().cycle());
    let parts =
        parts.map(|(text, is_maths)| match is_maths && text.contains(char::is_alphabetic) {
            true => format!("<i>{text}</i>"),
            false => text.to_owned(),
        });
    parts.collect::<String>().replace(FIGURE, &pieces())
}

/// The seven pieces as text, each over its number.
fn pieces() -> String {
    let mut text = String::new();
    for y in [1, 0] {
        for piece in Piece::ALL {
            let cells = piece.rotations()[0].cells();
            text.extend((0..6).map(|x| if cells.contains(&(x, y)) { "██" } else { "  " }));
        }
        text.push('\n');
    }
    for number in 1..=Piece::ALL.len() {
        let _ = write!(text, "{number:<12}");
    }
    text
}
