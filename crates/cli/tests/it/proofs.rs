//! `solve`, `verify`, `merge` and `--book`, as a user runs them.

use crate::support::Folder;
use serde_json::{Value, json};

const EXAMPLE: &str = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5";

fn answer(folder: &Folder, arguments: &str) -> Value {
    let (status, output, errors) = folder.run(&format!("{arguments} --json"));
    assert_eq!(status, Some(0), "{arguments}: {errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn a_proof_is_written_checked_and_followed() {
    let folder = Folder::new();
    let solved = answer(&folder, &format!("solve {EXAMPLE} --proof p"));
    let checked = answer(&folder, "verify p");
    assert_eq!(solved["result"], "win");
    for (field, value) in
        [("rules", "standard"), ("size", "15x15"), ("position", EXAMPLE), ("result", "win")]
    {
        assert_eq!(checked[field], value);
    }
    assert!(checked["valid"] == true && checked["nodes"].as_u64() > Some(0));
    let quoted = answer(&folder, &format!("analyze {EXAMPLE} --book p"));
    assert_eq!((&quoted["best"], &quoted["nodes"]), (&solved["line"][0], &json!(0)));
    assert!(answer(&folder, "analyze h8 --book p --nodes 100")["nodes"].as_u64() > Some(0));

    let bytes = std::fs::read(folder.0.path().join("p")).unwrap();
    std::fs::write(folder.0.path().join("cut"), &bytes[..bytes.len() / 2]).unwrap();
    let (status, output, errors) = folder.run("verify cut --json");
    assert_eq!(status, Some(1));
    assert!(output.starts_with("{\"valid\":false") && errors.contains("cut: not valid: byte"));
    assert!(output.contains("\"undecided\":false"), "{output}");
    let long = concat!(env!("CARGO_MANIFEST_DIR"), "/../../proofs/standard-13.proof");
    std::fs::copy(long, folder.0.path().join("long")).unwrap();
    let (status, output, errors) = folder.run("verify long --nodes 1000 --json");
    assert!(output.contains("\"undecided\":true"), "{output}");
    assert!(status == Some(1) && errors.contains("long: undecided"), "{errors}");
}

#[test]
fn a_shortest_win_that_is_not_found_says_why() {
    let solve = "solve h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 i5 --method vct";
    let folder = Folder::new();
    let found = answer(&folder, &format!("{solve} --shortest --nodes 50000"));
    assert!(found["result"] == "win" && found["shortest"] == false, "{found}");
    assert!(found.get("out_of_memory").is_none());
    let found = answer(&folder, &format!("{solve} --shortest --memory 32M"));
    assert!(found["result"] == "win" && found["out_of_memory"] == true, "{found}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_book_is_checked_first_and_remembered() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    let run = |arguments: &str| {
        let output =
            folder.command(arguments).env("XDG_CACHE_HOME", path("cache")).output().unwrap();
        let remembered = std::fs::read_dir(path("cache/narabe/checked-proofs"));
        let errors = String::from_utf8(output.stderr).unwrap();
        (output.status.code(), remembered.map_or(0, Iterator::count), errors)
    };
    answer(&folder, "solve h8,i8,j8/a1/b --proof good");
    answer(&folder, "solve h8,i8,j8/a2/b --proof other");
    let mut proof = narabe_proof::Proof::from_bytes(&std::fs::read(path("good")).unwrap()).unwrap();
    proof.position = "h8,i8,j8/a1,b1,c1,d1/b".into();
    std::fs::write(path("bad"), proof.to_bytes()).unwrap();

    for command in ["analyze h8,i8,j8/a1,b1,c1,d1/b --book bad", "play --book bad"] {
        let (status, remembered, errors) = run(command);
        assert_eq!((status, remembered), (Some(2), 0));
        assert!(errors.contains("bad: not valid: after"), "{errors}");
    }
    assert_eq!(run("analyze h8,i8,j8/a1/b --book good"), (Some(0), 1, String::new()));
    assert_eq!(run("verify good").1, 1);
    assert_eq!(run("verify other").1, 2);
    std::fs::copy(path("bad"), path("good")).unwrap();
    assert_eq!(run("analyze h8,i8,j8/a1/b --book good").0, Some(2));
}

#[test]
fn all_lists_the_wins_or_else_the_defences() {
    let folder = Folder::new();
    assert_eq!(
        answer(&folder, "solve h8,i8,j8/a1/b --method vcf --all")["winning"],
        json!(["g8", "k8"])
    );
    assert_eq!(
        answer(&folder, "solve h8,i8,j8/a1/w --method vcf --all")["holding"],
        json!(["g8", "k8"])
    );
    assert_eq!(answer(&folder, "solve a1 --rules mnk:3,3,3 --all")["holding"], json!(["b2"]));
    assert_eq!(answer(&folder, "solve h8 --nodes 5000")["result"], "unknown");
}

#[test]
fn split_jobs_merge_into_one_proof() {
    let folder = Folder::new();
    let jobs = folder.run("solve --rules mnk:4,4,3 --split 5").1;
    let mut files = vec![];
    for (number, job) in jobs.lines().enumerate() {
        answer(&folder, &format!("solve {job} --rules mnk:4,4,3 --proof {number}"));
        files.push(number.to_string());
    }
    assert!(files.len() >= 5);
    assert_eq!(folder.run(&format!("merge {} -o whole", files.join(" "))).0, Some(0));
    let checked = answer(&folder, "verify whole");
    assert_eq!((&checked["position"], &checked["result"]), (&json!(""), &json!("win")));
    let (status, _, errors) = folder.run(&format!("merge {} -o part", files[1..].join(" ")));
    assert!(status == Some(1) && errors.contains("no proof covers"), "{errors}");
}

#[test]
fn pro_restricts_the_third_move() {
    let folder = Folder::new();
    let solved = answer(&folder, "solve --rules mnk:9,9,4 --opening pro --proof p");
    assert_eq!(solved["result"], "loss");
    assert_eq!(answer(&folder, "solve --rules mnk:9,9,4")["result"], "win");
    let analysis = answer(&folder, "analyze e5 --rules mnk:9,9,4 --opening pro --nodes 100000");
    assert!(analysis["mate"].is_null(), "Black's win needs a third move that is not allowed");
    assert_eq!(answer(&folder, "verify p")["opening"], "pro");
}

#[test]
fn senseless_requests_are_refused_by_name() {
    let folder = Folder::new();
    answer(&folder, "solve --rules mnk:3,3,3 --proof draw --checkpoint saved");
    for (arguments, cause) in [
        ("solve --opening swap2", "the opening swap2 is not over"),
        ("solve --rules connect6 --method vcf", "not for connect6"),
        ("solve --shortest", "--shortest: it needs --method vcf or vct"),
        ("solve --memory 1M", "too little memory"),
        ("solve --memory 8M --threads 4", "16 MiB are needed, 4 for each thread"),
        ("solve --checkpoint saved", "saved: heading: it is for mnk:3,3,3 3x3 none"),
        ("solve --checkpoint draw", "draw: byte 0: it does not start with NARABESV"),
        ("solve --proof nowhere/p", "nowhere/p"),
        ("analyze --book draw", "it is for --rules mnk:3,3,3"),
        ("play --book draw --rules mnk:3,3,3", "it proves a draw"),
        ("verify missing", "missing"),
    ] {
        let (status, _, errors) = folder.run(arguments);
        assert!(status == Some(2) && errors.contains(cause), "{arguments}: {errors}");
    }
}
