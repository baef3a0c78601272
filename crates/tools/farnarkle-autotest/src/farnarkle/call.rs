//! Running a Farnarkle transcript on a student's program. The transcripts were recorded from our
//! programs, with flags such as `--hidden`. A student's program takes no flags, so the secret is
//! passed to the test's driver instead.

use farnarkle_core::Rules;
use farnarkle_lab::farnarkle::Exercise;
use farnarkle_lab::{Part, Variant};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_submission::{SECRET_VARIABLE, board_of};
use farnarkle_transcript::{Source, Transcript};

use crate::suite::Call;

/// Turns a call's flags into what a driver reads. Other words are for the driver itself.
pub(crate) fn translate(call: &mut Call, variant: &Variant) -> Result<(), String> {
    let rules = board_of(variant).map_err(|error| error.to_string())?;
    call.args.retain(|word| word != "--farnarkles-only");
    if let Some(secret) = secret(&call.args, rules)? {
        call.args.clear();
        call.preface = format!("In this test, the secret is {secret}.\n");
        call.variables.push((SECRET_VARIABLE, secret));
    }
    Ok(())
}

fn secret(args: &[String], rules: Rules) -> Result<Option<String>, String> {
    let words: Vec<&str> = args.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let tiles = match words[..] {
        ["--hidden", tiles] => rules.parse(tiles).map_err(|why| format!("--hidden: {why}"))?,
        ["--seed", seed] => {
            let seed = seed.parse().map_err(|_| format!("--seed: {seed:?} is not a number"))?;
            create_random_tiles(rules, &mut generator(Some(seed)))
        }
        _ => return Ok(None),
    };
    Ok(Some(tiles.to_string()))
}

/// Why a tutor's own transcript cannot test this part, if it cannot.
pub(crate) fn check_added(
    part: &Part,
    transcript: &Transcript,
    variant: &Variant,
) -> Result<(), String> {
    let Some(exercise) = Exercise::of(part) else { return Ok(()) };
    let (program, rules) =
        (exercise.program(), board_of(variant).map_err(|error| error.to_string())?);
    let (name, args) = (&transcript.command()[0], &transcript.command()[1..]);
    let shows_arkles = String::from_utf8_lossy(&transcript.stdout()).contains(" arkles");
    let why = match (exercise, args) {
        (Exercise::Player, _) => "a player chooses its own guesses, so no transcript can test it".to_owned(),
        _ if std::path::Path::new(name).file_name() != Some(program.as_ref()) => {
            format!("{exercise} is tested with {program}, and this transcript runs {name}")
        }
        (Exercise::Play, _) if secret(args, rules)?.is_some() => return Ok(()),
        (Exercise::Play, _) => "its command must give the secret, with --hidden or --seed and no other flag".to_owned(),
        (_, [flag, ..]) if exercise != Exercise::CountFarnarkles || args != ["--farnarkles-only"] => {
            format!("a student's {program} takes no flags, and this transcript has {flag}")
        }
        (Exercise::CountFarnarkles, _) if shows_arkles => {
            "this transcript shows arkles; record it with --farnarkles-only, or give it to count_arkles".to_owned()
        }
        _ => return Ok(()),
    };
    Err(why)
}

/// The one-file edition's scores have a comma. We have not seen its text, so either form will do.
pub(crate) fn with_commas(expected: &Transcript) -> Transcript {
    let mut changed =
        Transcript::on_terminal(expected.command().to_vec()).exiting(expected.status());
    for (source, text) in expected.pieces() {
        let with_comma = String::from_utf8_lossy(text).replace("farnarkles ", "farnarkles, ");
        changed.push(*source, if *source == Source::Stdout { with_comma.as_bytes() } else { text });
    }
    changed
}
