//! The choices that a classification depends on.

/// What lies past the map's edge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Outside {
    /// Open ocean, as in the contest problem.
    #[default]
    Ocean,
    /// The east edge joins the west edge. Nothing lies past the poles.
    Wrap,
    /// Nothing: the edge makes no coast.
    None,
}

/// Which bodies of water are ocean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ocean {
    /// Those that touch the map's edge.
    #[default]
    Edge,
    /// The one with the most cells, and any that tie with it.
    Largest,
    /// None but those named by a point.
    Points,
}

/// Through which neighbours water is one body.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Connectivity {
    /// Sides only.
    #[default]
    Four,
    /// Sides and corners.
    Eight,
}

/// How to classify a map. The default is the contest problem's reading.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rules {
    /// What lies past the edge.
    pub outside: Outside,
    /// Which water is ocean.
    pub ocean: Ocean,
    /// The columns and rows of water cells whose bodies are ocean as well.
    pub ocean_at: Vec<(usize, usize)>,
    /// Whether water passes diagonally.
    pub connectivity: Connectivity,
}

impl Rules {
    pub(crate) fn wraps(&self) -> bool {
        self.outside == Outside::Wrap
    }
}
