//! The lab's examples for steps 2 and 3.

use farnarkle_score::{count_arkles, count_farnarkles};

#[test]
fn farnarkles() {
    assert_eq!(count_farnarkles(&[6, 3, 6, 1], &[1, 2, 3, 4]), 0);
    assert_eq!(count_farnarkles(&[6, 3, 6, 1], &[6, 1, 1, 1]), 2);
}

#[test]
fn arkles() {
    assert_eq!(count_arkles(&[6, 3, 6, 1], &[1, 2, 3, 4]), 2);
    assert_eq!(count_arkles(&[6, 3, 6, 1], &[1, 3, 4, 5]), 1);
    assert_eq!(count_arkles(&[3, 5, 4, 5], &[4, 4, 5, 5]), 2);
    assert_eq!(count_arkles(&[3, 5, 4, 5], &[5, 5, 5, 5]), 0);
}
