//! `gridwright life`.
