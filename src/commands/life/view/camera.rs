//! Which part of the plane is on the screen, and how it keeps up with a pattern that moves.

use gridwright_life::draw::{Exposure, Size, View};
use gridwright_life::{BigInt, BigUint, Bounds, Control, Error, Universe};
use gridwright_picture::Picture;

const FARTHEST: u16 = 1100;
/// The most half characters to a cell's side.
const CLOSEST: usize = 4;
/// A followed pattern's middle may stray this many dots, as that of a ship does in its period.
const SLACK: i32 = 2;

pub struct Camera {
    pub view: View,
    /// Half characters to a dot's side.
    pub magnification: usize,
    wants_fit: bool,
    following: Option<Trail>,
    exposure: Exposure,
    /// The last picture, with its generation and view.
    shot: Option<(Picture, BigUint, View)>,
}

/// What is known of the pattern being followed.
#[derive(Default)]
struct Trail {
    /// Its bounding box, and the generation of that.
    seen: Option<(Bounds, BigUint)>,
    /// The middle that the camera has kept up with.
    middle: Option<[BigInt; 2]>,
}

impl Camera {
    pub fn new() -> Self {
        Self {
            view: View::of(&Bounds::new(0, 0, 1, 1), Size::square(2)),
            magnification: 1,
            wants_fit: true,
            following: None,
            exposure: Exposure::default(),
            shot: None,
        }
    }

    pub fn is_following(&self) -> bool {
        self.following.is_some()
    }

    pub fn follow_or_stay(&mut self) {
        self.following = self.following.is_none().then(Trail::default);
    }

    pub fn fit(&mut self) {
        self.wants_fit = true;
    }

    /// Moves by eighths of the screen.
    pub fn pan(&mut self, right: isize, down: isize) {
        let Size { width, height } = self.view.size();
        self.view.pan(right * (width / 8).max(1) as isize, down * (height / 8).max(1) as isize);
    }

    pub fn zoom_in(&mut self) {
        match self.view.zoom_out() {
            0 => self.magnification = CLOSEST.min(2 * self.magnification),
            far => self.view.set_zoom_out(far - 1),
        }
    }

    pub fn zoom_out(&mut self) {
        match self.magnification {
            1 => self.view.set_zoom_out(FARTHEST.min(self.view.zoom_out() + 1)),
            _ => self.magnification /= 2,
        }
    }

    /// The shades of the dots on a `screen` of so many half characters.
    pub fn shoot(
        &mut self,
        universe: &Universe,
        screen: Size,
        control: &Control,
    ) -> Result<&Picture, Error> {
        self.keep_up(universe);
        if std::mem::take(&mut self.wants_fit) {
            self.fit_to(universe.occupied_bounds().unwrap_or(Bounds::new(0, 0, 1, 1)), screen);
        }
        let dots = |halves: usize| halves.div_ceil(self.magnification);
        self.view.resize(Size::new(dots(screen.width), dots(screen.height)));
        let generation = universe.generation();
        let shot = match self.shot.take() {
            Some(shot) if shot.1 == *generation && shot.2 == self.view => shot,
            _ => {
                let shades = universe.shade(&self.view, &mut self.exposure, control)?;
                (shades, generation.clone(), self.view.clone())
            }
        };
        Ok(&self.shot.insert(shot).0)
    }

    fn fit_to(&mut self, bounds: Bounds, screen: Size) {
        self.view = View::of(&bounds, screen);
        let Size { width, height } = self.view.size();
        let has_room = 2 * width <= screen.width && 2 * height <= screen.height;
        self.magnification = if self.view.zoom_out() == 0 && has_room { 2 } else { 1 };
        if let Some(trail) = &mut self.following {
            trail.middle = Some(middle(&bounds));
        }
    }

    /// Moves as the pattern's middle has moved, and fits one that has just outgrown the screen.
    fn keep_up(&mut self, universe: &Universe) {
        let Some(trail) = &mut self.following else { return };
        if trail.seen.as_ref().is_some_and(|(_, generation)| generation == universe.generation()) {
            return;
        }
        let Some(bounds) = universe.bounds() else { return };
        let was_whole = trail.seen.as_ref().is_none_or(|(before, _)| self.view.shows(before));
        let ([x, y], zoom_out) = (middle(&bounds), self.view.zoom_out());
        let [known_x, known_y] = trail.middle.get_or_insert_with(|| {
            if self.view.dots_of(&bounds).iter().any(|dots| dots.is_empty()) {
                self.view.centre_on(&x, &y);
            }
            [x.clone(), y.clone()]
        });
        let [right, down] = [(x, known_x), (y, known_y)].map(|(at, known)| {
            let dots: BigInt = (at - &*known) >> zoom_out;
            let excess = &dots - dots.clone().clamp((-SLACK).into(), SLACK.into());
            *known += &excess << zoom_out;
            excess
        });
        self.view.pan(right, down);
        self.wants_fit |= trail.seen.is_some() && was_whole && !self.view.shows(&bounds);
        trail.seen = Some((bounds, universe.generation().clone()));
    }
}

fn middle(bounds: &Bounds) -> [BigInt; 2] {
    [&bounds.x + BigInt::from(&bounds.width >> 1), &bounds.y + BigInt::from(&bounds.height >> 1)]
}
