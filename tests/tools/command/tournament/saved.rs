//! Saved state: resuming a tournament, and replaying one of its games.

use super::*;

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn after_a_kill_resuming_reaches_the_same_standings() {
    let folder = class(&[("a", ""), ("b", "if (turn == 7) abort();")]);
    let state = folder.path().join("class.tournament");
    let mut run = Command::new(cargo_bin!("farnarkle"));
    run.args(["tournament", "class", "--rounds", "300", "--seed", "5"])
        .current_dir(&folder)
        .env("TMPDIR", folder.path());
    let mut run = run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while fs::read_to_string(&state).map_or(0, |text| text.lines().count()) < 20 {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let text = fs::read_to_string(&state).unwrap();
    fs::write(folder.path().join("cut"), &text[..text.len() - 9]).unwrap();

    tournament(&folder, "--resume --state cut --seed 6").code(2).stderr(contains("on its seed"));
    let resumed = results(&folder, "--resume --state cut");
    assert_eq!(resumed, results(&folder, "--rounds 300 --seed 5 --state whole"));
    assert_eq!(fs::read_to_string(folder.path().join("cut")).unwrap().lines().count(), 601);

    submit(&folder.path().join("class/b"), &[]);
    tournament(&folder, "--resume --state cut")
        .success()
        .stderr(contains("\"b\" has changed"))
        .stdout(contains("crash").not());
}

#[test]
fn a_stored_state_still_opens_and_another_file_is_never_replaced() {
    let folder = tempdir().unwrap();
    submit(&folder.path().join("class/sample"), &[]);
    fs::copy(fixture("formats/v1.tournament"), folder.path().join("class.tournament")).unwrap();
    tournament(&folder, "--resume")
        .success()
        .stderr(contains("changed").not())
        .stdout(contains("3 rounds on 4x8, seed 1"));
    assert_eq!(
        fs::read(folder.path().join("class.tournament")).unwrap(),
        fs::read(fixture("formats/v1.tournament")).unwrap()
    );

    tournament(&folder, "--rounds 1").success().stderr(contains("The seed is "));
    assert!(folder.path().join("class.tournament.previous").exists());
    tournament(&folder, "--rounds 2").success();
    let oldest = fs::read(folder.path().join("class.tournament.previous.1")).unwrap();
    assert_eq!(oldest, fs::read(fixture("formats/v1.tournament")).unwrap());
    fs::write(folder.path().join("notes"), "mine").unwrap();
    tournament(&folder, "--state notes").code(2).stderr(contains("not a tournament's state file"));
}

#[test]
fn any_game_can_be_replayed_with_its_debug_output() {
    let folder = class(&[
        ("a", "printf(\"thinking about turn %d\\n\", turn);"),
        ("b", "if (turn == 2) puts(\"uh oh\"), abort();"),
    ]);
    let saved = results(&folder, "--rounds 9");
    let (worst, round) = (&row(&saved, "a")["worst"], &row(&saved, "a")["worst_round"]);
    tournament(&folder, &format!("--replay a --round {round}"))
        .stdout(ends_with(format!("Player took {worst} turns to guess code.\n")));
    tournament(&folder, "--replay a --round 2 --all-secrets").success().stdout(contains(
        "Hidden guess is: 1 1 1 2\n| thinking about turn 1\nPlayer guess for turn 1: 1 1 1 1\n3 farnarkles 0 arkles\n| thinking about turn 2\n",
    ));
    tournament(&folder, "--replay b --round 2 --all-secrets")
        .code(1)
        .stdout(contains("| uh oh\nPlayer lost on 4x8: crashed"));
    tournament(&folder, "--replay a --round 10").code(2).stderr(contains("from 1 to 9"));
}

#[test]
fn a_state_file_survives_an_editor() {
    let folder = class(&[("a", "")]);
    let whole = results(&folder, "--rounds 3");
    let path = folder.path().join("class.tournament");
    let text = fs::read_to_string(&path).unwrap();
    let edited = format!("\u{feff}{}", text.trim_end().replace('\n', " \r\n\r\n"));
    fs::write(&path, &edited).unwrap();
    assert_eq!(results(&folder, "--resume"), whole);
    assert_eq!(fs::read_to_string(&path).unwrap(), edited + "\n");
}

#[test]
fn resuming_notices_a_new_mode_or_helper_and_replaying_notices_another_game() {
    let folder = class(&[]);
    let script = "#!/bin/sh\nwhile read -r word rest; do [ $word = guess ] && cat \"${0%/*}/move\" >&3; done";
    add_executable(&folder, "shell", script);
    let [player, helper] =
        ["player", "move"].map(|name| folder.path().join("class/shell").join(name));
    fs::write(&helper, "1\n").unwrap();
    fs::set_permissions(&player, PermissionsExt::from_mode(0o644)).unwrap();
    let first = results(&folder, "--all-secrets --tiles 1 --max-tile 2");
    assert!(row(&first, "shell")["reason"].as_str().unwrap().contains("chmod +x"));

    fs::set_permissions(&player, PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(row(&results(&folder, "--resume"), "shell")["losses"][0]["rounds"], json!([2]));
    tournament(&folder, "--replay shell --round 1").success().stderr(contains("saved").not());
    fs::write(&helper, "2\n").unwrap();
    tournament(&folder, "--replay shell --round 1")
        .stderr(contains("has changed since the saved game"));
    assert_eq!(row(&results(&folder, "--resume"), "shell")["losses"][0]["rounds"], json!([1]));

    let dice =
        "if (turn == 1) { guess[0] = 1 + getpid() % 8; guess[1] = 1 + getpid() / 8 % 8; return; }";
    let folder = class(&[("dice", &format!("int getpid(void); {dice}"))]);
    tournament(&folder, "--rounds 1").success();
    let differs = || {
        let result = tournament(&folder, "--replay dice --round 1");
        String::from_utf8_lossy(&result.get_output().stderr)
            .contains("a different game from the saved one")
    };
    assert!((0..5).any(|_| differs()));
}
