//! `gridwright._native`: the libraries' calls, with arrays and exceptions. The Python source
//! beside it has the public names, and tidies the arguments that these calls take.

mod error;
mod job;
mod life;
mod terrain;
mod tetris;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{life::Pattern, terrain::Terrain, tetris::rank};

    #[pymodule_export]
    use crate::life::{
        census::{Census, common_name},
        info::fate,
    };

    #[pymodule_export]
    use crate::life::algebra::{
        combine, components, crop, find, get_cell, set_cell, shift, transform,
    };
    #[pymodule_export]
    use crate::life::{boards::step_boards, universe::Universe};

    #[pymodule_export]
    use crate::life::draw::{ash_sheet, census_sheet, gif, plot, png};
    #[pymodule_export]
    use crate::terrain::coast::{flood, flood_level, mask, mask_summary};
    #[pymodule_export]
    use crate::terrain::preview::preview;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
