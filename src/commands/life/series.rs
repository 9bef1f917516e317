//! The population every so many generations, printed as it comes so that no stop can lose it.

use std::io::{self, Write};

use gridwright_life::Universe;
use serde_json::Value;

use crate::files::Output;

pub struct Series {
    out: Output,
    form: Form,
    is_empty: bool,
}

#[derive(Clone, Copy)]
pub enum Form {
    Csv,
    /// The first member of an object, whose others follow at the end.
    Json,
}

impl Series {
    pub fn start(form: Form) -> io::Result<Self> {
        let mut out = Output::standard();
        match form {
            Form::Csv => writeln!(out, "generation,population"),
            Form::Json => write!(out, r#"{{"series":["#),
        }?;
        Ok(Self { out, form, is_empty: true })
    }

    pub fn add(&mut self, now: &Universe) -> io::Result<()> {
        let (generation, population) = (now.generation(), now.population());
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        match self.form {
            Form::Csv => writeln!(self.out, "{generation},{population}"),
            Form::Json => write!(
                self.out,
                r#"{comma}{{"generation":"{generation}","population":"{population}"}}"#
            ),
        }
    }

    /// Ends the series. As JSON, it shares its object with the members of `summary`.
    pub fn finish(
        mut self,
        summary: impl FnOnce() -> serde_json::Map<String, Value>,
    ) -> io::Result<()> {
        if let Form::Json = self.form {
            write!(self.out, "]")?;
            for (name, value) in summary() {
                write!(self.out, ",{}:{value}", Value::from(name))?;
            }
            writeln!(self.out, "}}")?;
        }
        self.out.finish()
    }
}
