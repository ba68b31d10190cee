//! Each kind of job, on a pool that works in this process.

use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use narabe_book::{Book, Finding, Grower, KnownMove, Schedule, Task, Worker};
use narabe_cluster::{
    Cluster, OwnProgram, Pool, Resources, SplitEvent, SplitSettings, SplitSolve, work,
};
use narabe_database::Database;
use narabe_engine::Evaluation;
use narabe_files::Plan;
use narabe_rules::{Game, Opening, RuleSet};
use narabe_solver::{Method, Options, Solver, Verdict};
use narabe_train::{Collection, SelfPlay};

static NEVER: AtomicBool = AtomicBool::new(false);

thread_local! {
    static RESERVED: Cell<Option<Resources>> = const { Cell::new(None) };
}

/// One worker.
struct LocalPool {
    job: Vec<u8>,
    task: Option<String>,
}

impl Pool for LocalPool {
    fn has_room(&mut self) -> Result<bool, String> {
        Ok(self.task.is_none())
    }

    fn submit(&mut self, task: &str) -> Result<(), String> {
        self.task = Some(task.into());
        Ok(())
    }

    fn collect(&mut self) -> Result<Option<(String, Vec<u8>)>, String> {
        let task = self.task.take().unwrap();
        let result = work(&self.job, &task, &absent_narabe(), &NEVER).unwrap();
        Ok(Some((task, result)))
    }
}

const CLUSTER: Cluster = Cluster {
    address: "",
    connect: |_, job, needs| {
        RESERVED.set(Some(needs));
        Ok(Box::new(LocalPool { job: job.into(), task: None }))
    },
};

fn absent_narabe() -> OwnProgram {
    OwnProgram { command: vec!["absent".into()], file: "absent".into() }
}

#[test]
fn self_play_gives_the_same_file_as_on_one_machine() {
    let folder = tempfile::tempdir().unwrap();
    let self_play = SelfPlay {
        rules: RuleSet::RENJU,
        opening: Opening::NONE,
        evaluation: Evaluation::Bootstrap,
        nodes: 50,
        lines: 2,
        seed: 7,
    };
    let [here, there] = ["here", "there"].map(|name| folder.path().join(name));
    let open = |path: &Path| Collection::open(&self_play, path, &mut Plan::default()).unwrap();
    open(&here).fill(3, 1, &NEVER, |_| {}).unwrap();
    CLUSTER.fill(&mut open(&there), 3, &NEVER, |_| {}).unwrap();
    assert_eq!(std::fs::read(here).unwrap(), std::fs::read(there).unwrap());
}

#[test]
fn a_split_win_reserves_its_memory_and_goes_on_after_a_stop() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("win.proof");
    let game = Game::parse("mnk:5,5,4".parse().unwrap(), "c3 a1").unwrap();
    let memory = 200 << 20;
    let evaluation = Evaluation::Shipped;
    let settings =
        SplitSettings { jobs: 4, nodes: None, time: None, threads: 1, memory, evaluation };
    let solve = |stop_at: usize| {
        let options = Options { memory, ..Options::default() };
        let mut solver = Solver::new(&game, Method::Full, options).unwrap();
        let mut parts = SplitSolve::beside(&proof).unwrap();
        assert!(SplitSolve::beside(&proof).is_err());
        let stop = AtomicBool::new(false);
        let mut counts = vec![];
        let solution = parts.solve(CLUSTER, &mut solver, &game, &settings, &stop, |event| {
            let SplitEvent::Proved(count, _) = event else { panic!("{event:?}") };
            counts.push(count);
            stop.store(count == stop_at, Relaxed);
        });
        (solution.unwrap().verdict, counts[0], parts)
    };
    assert_eq!(solve(2).0, Verdict::Unknown);
    assert_eq!(RESERVED.get(), Some(Resources { cores: 1, memory: 200 << 20 }));
    let (verdict, resumed_at, parts) = solve(usize::MAX);
    assert_eq!((verdict, resumed_at), (Verdict::Win, 2));
    parts.remove();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_worker_of_another_version_refuses_the_job() {
    let refusal = work(b"0.0.1\n{}", "[]", &absent_narabe(), &NEVER).unwrap_err();
    assert!(refusal.to_string().contains("unlike the driver"));
}

/// So many searches, one at a time.
struct Searches<'a>(Book<'a>, Grower, usize);

impl Schedule for Searches<'_> {
    fn next(&mut self) -> Option<Task> {
        self.2 = self.2.checked_sub(1).filter(|_| self.1.busy() == 0)?;
        self.1.next(self.0, 300).unwrap()
    }

    fn record(&mut self, task: &Task, finding: &Finding) {
        self.1.record(self.0, task, finding).unwrap();
    }
}

#[test]
fn a_book_grows_as_on_one_machine() {
    let root = Game::parse_with_opening(RuleSet::STANDARD, Opening::SWAP2, "b8 c6 b6").unwrap();
    let [here, there] = [(); 2].map(|()| Database::in_memory().unwrap());
    let searches =
        |database| Searches(Book(database), Grower::new(Book(database), &root).unwrap(), 10);
    let mut local = searches(&here);
    while let Some(task) = local.next() {
        let finding = Worker::new(&Evaluation::Shipped, None, &NEVER).work(&task);
        local.record(&task, &finding.unwrap().unwrap());
    }
    CLUSTER.grow(&mut searches(&there), &Evaluation::Shipped, &NEVER).unwrap();
    assert!(there.book_size().unwrap() > 10);
    let [here, there] = [&here, &there].map(|database| {
        let known = Book(database).known(&root).unwrap();
        // JSON may change a number's last bit.
        let rounded = |it: &KnownMove| (it.actions.clone(), it.entry.unwrap().win_rate as f32);
        (database.book_size().unwrap(), known.moves.iter().map(rounded).collect::<Vec<_>>())
    });
    assert_eq!(here, there);
}
