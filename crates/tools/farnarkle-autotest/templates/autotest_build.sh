#!/bin/sh
# Usage: autotest_build.sh EXERCISE PROGRAM N_TILES MAX_TILE
# Builds one exercise for one board, with correct versions of the others. CC names the compiler.
exercise=$1 program=$2 n_tiles=$3 max_tile=$4
for cc in ${CC:-dcc clang gcc cc}; do
    command -v "$cc" >/dev/null && break
done

# The constants are changed in a copy. The student's own header is used if there is one.
rm -rf autotest_copy && mkdir autotest_copy || exit
cp autotest_farnarkle.h autotest_copy/farnarkle.h
cp ./*.[ch] autotest_copy
cd autotest_copy || exit
for header in ./*.h; do
    sed -E -e "s/(define[[:space:]]+N_TILES[[:space:](]+|N_TILES *= *)[0-9]+/\\1$n_tiles/" \
        -e "s/(define[[:space:]]+MAX_TILE[[:space:](]+|MAX_TILE *= *)[0-9]+/\\1$max_tile/" \
        "$header" >changed && mv changed "$header"
done

build() {
    "$cc" -std=gnu17 -fcommon -iquote. -idirafter. -DAUTOTEST_N_TILES="$n_tiles" -DAUTOTEST_MAX_TILE="$max_tile" \
        -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion \
        -o "../$program" "$exercise.c" "$@" "autotest_$exercise.c" -lm
}
build 2>errors && exit
# A helper may be in a file of its own.
if grep -qi undefined errors; then
    for helper in ./*.c; do
        case $helper in ./autotest_*) continue ;; esac
        grep -qw main "$helper" || { build "$helper" 2>/dev/null && exit; }
    done
fi
cat errors >&2
exit 1
