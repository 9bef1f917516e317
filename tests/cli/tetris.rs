//! `gridwright tetris`.
