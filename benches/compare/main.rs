//! Times the command against its peers, whole process and side by side, and checks that the
//! answers agree. `cargo bench` runs every suite; `cargo bench -- life/chaos` runs the rows whose
//! `suite/row` name holds that text.

mod census;
mod contest;
mod engines;
mod families;
mod harness;
mod life;
mod python;
mod terrain;

fn main() -> anyhow::Result<()> {
    let filters = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let bench = harness::Bench::new(filters.collect())?;
    contest::run(&bench)?;
    life::run(&bench)?;
    engines::run(&bench)?;
    families::run(&bench)?;
    census::run(&bench)?;
    terrain::run(&bench)?;
    python::run(&bench)
}
