//! Runs a gun far into the future, and finds out what an acorn becomes.

use gridwright::Control;
use gridwright::life::{BigUint, Error, Pattern, common_name};

fn main() -> Result<(), Error> {
    let control = Control::default();

    let mut gun = Pattern::open("samples/gun.rle")?;
    gun.advance_with(&BigUint::from(10_u32).pow(30), &control)?;
    println!("The gun has {} cells at generation {}.", gun.population(), gun.generation());

    let acorn = Pattern::open("samples/acorn.rle")?;
    let ash = acorn.analyse(None, &control)?.ash.expect("the acorn settles");
    println!("The acorn settles after {} generations, into:", ash.lifespan);
    for (apgcode, count) in &ash.census {
        println!("{count:4} {}", common_name(apgcode, acorn.rule()).unwrap_or(apgcode));
    }
    assert_eq!((ash.lifespan, ash.population), (5206, 633));
    Ok(())
}
