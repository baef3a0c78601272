//! Each kind of fault fails with its cause. There is a test for each exercise, so that they run side
//! by side.

use super::*;

fn check(faults: &[(Edit, &str)]) {
    for &(edit, cause) in faults {
        let limit = if cause.contains("CPU") { "1" } else { "5" };
        let result = autotest(&[edit], &["--only", edit.0, "--cpu-limit", limit]);
        let explains = contains(cause).and(contains("-16843010").not());
        result.append_context("fault", format!("{edit:?}")).code(1).stdout(explains);
    }
}

#[test]
fn in_reading_and_printing() {
    check(&[
        (
            (IO, "value < 1", "value < 0"),
            "io_zero_last (./io_test) - failed (incorrect output - same as Test io_zero_first)",
        ),
        ((IO, "value > MAX_TILE", "value > 8"), "a hard-coded 4 or 8"),
        ((IO, "!= 1) return", "== 0) return"), "io_too_few"),
        (
            (IO, "void print_tiles", "int main(void) { return 0; }\nvoid print_tiles"),
            "(a second main)",
        ),
        ((IO, "return 0;", "return -1;"), "returned -1, and should return 1 or 0"),
        ((IO, "\"%d\", &value", "\"%d\\n\", &value"), "at a keyboard it would keep waiting"),
        ((IO, "&value", "value"), "The compiler warned:"),
        ((IO, "int read_tiles", "int readTiles"), "(undefined reference to read_tiles)"),
        ((IO, "tiles[n] = value;\n    }", "tiles[n] = value;"), "(does not compile)"),
        (
            (
                IO,
                "if (scanf(\"%d\", &value) != 1) return 0;",
                "value = getchar() - '0'; getchar();",
            ),
            "io_spaces (./io_test) - failed",
        ),
    ]);
}

#[test]
fn in_counting_farnarkles() {
    check(&[
        ((FARNARKLES, "n < N_TILES", "n < 4"), "changes N_TILES to 3"),
        ((FARNARKLES, "total = 0", "total"), "(uses a variable that has no value)"),
        ((FARNARKLES, "n < N_TILES", "n <= N_TILES"), "at count_farnarkles.c:6:\n    if (left[n]"),
        ((FARNARKLES, ", int right[N_TILES]", ", int right"), "(wrong signature)"),
        ((FARNARKLES, "", "int count_farnarkles(int a[]) { return a[0]; }"), "(wrong signature)"),
        ((FARNARKLES, "total++;", "total++, left[n] = 1;"), "(changes its arguments)"),
        (
            (
                FARNARKLES,
                "return total;",
                "return left[0] == 7 && right[3] == 5 ? *(volatile int *)0 : total;",
            ),
            "this pair:\n    7 1 1 1\n    1 1 1 5\n",
        ),
    ]);
}

#[test]
fn in_counting_arkles() {
    check(&[
        ((ARKLES, " = {0}", ""), "(uses a variable that has no value)"),
        (
            (ARKLES, "stock[right[n]]--;", ""),
            "The simplest is:\n    1 1 1 2\n    1 1 1 1\ncount_arkles returned 1, and should return 0.",
        ),
        ((ARKLES, "MAX_TILE + 1", "9"), "an array index out of range"),
        ((ARKLES, "count_farnarkles(", "count_farnakles("), "count_farnakles"),
    ]);
}

#[test]
fn in_the_game() {
    check(&[
        ((PLAY, "return 0;", "return 1;"), "main must also return 0"),
        ((PLAY, "return 0;", "fputs(\"done\", stderr); return 0;"), "what went to stderr is not"),
        ((PLAY, "return 1;", "continue;"), "An endless loop at the end of the input"),
        ((PLAY, "return 0;", "fflush(stdout); return *(volatile int *)0;"), "(crashed: "),
        ((PLAY, "right != N_TILES", "right != 4"), "a hard-coded 4 or 8"),
        ((PLAY, "right = count", "create_random_tiles(secret); right = count"), "keep one secret"),
        ((PLAY, "turn %d: ", "turn %d:\\t"), "found:    Enter·guess·for·turn·1:\\t0"),
    ]);
}

#[test]
fn in_the_player() {
    check(&[
        ((PLAYER, "guess[n] = 1;", "{ int tile; guess[n] = tile; } return;"), "has no value"),
        (
            (
                PLAYER,
                "int agreed = 0;",
                "static int calls; if (++calls < turn) return; int agreed = 0;",
            ),
            "starts in the middle of a game",
        ),
        ((PLAYER, "guess[n] = 1;", "return;"), "(left its guess unset)"),
        ((PLAYER, "agreed < turn - 1", "agreed < turn - 2"), "(missed the only possible secret)"),
        (
            (PLAYER, "int agreed = 0;", "guess[0] = 0; return; int agreed;"),
            "(invalid guess: tile 1: found \"0\"",
        ),
        (
            (PLAYER, "int agreed = 0;", "volatile int agreed = 1; while (agreed) {}"),
            "(used over 1 s of CPU time)",
        ),
    ]);
}
