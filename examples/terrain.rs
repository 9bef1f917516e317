//! Classifies a heightmap, and lists its largest bays.

use std::path::Path;

use gridwright::Control;
use gridwright::terrain::{Class, Error, Kind, Map, Options};

fn main() -> Result<(), Error> {
    let control = Control::default();
    let mut options = Options { sea_level: Some(110.0), ..Options::default() };
    options.classify.radius = Some(14.into());

    let map = Map::open(Path::new("samples/islands.png"), &options, &control)?;
    let terrain = map.classify(&options, &control)?;
    let counts = terrain.classes().counts();
    for class in Class::ALL {
        println!("{:10}{:7} cells", class.name(), counts[class]);
    }
    assert_eq!(counts[Class::Lake], 11_189);

    let features = terrain.features(&control)?;
    for bay in features.rows().iter().filter(|feature| feature.kind == Kind::Bay).take(3) {
        println!("A bay of {} cells lies at {}, {}.", bay.cells, bay.label.x, bay.label.y);
    }
    Ok(())
}
