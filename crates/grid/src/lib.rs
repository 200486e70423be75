//! Pixel rectangles, sprite grids, pivots and quad geometry for 2D games
