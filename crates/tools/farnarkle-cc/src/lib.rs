//! Compiling and linking C.
