//! `gridwright contest`.
