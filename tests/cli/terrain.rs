//! `gridwright terrain`.
