//! The resident memory of a process and its descendants.

pub(super) use system::*;

/// No honest engine has so many processes; a runaway one must not stall the arena.
const MAX_PROCESSES: usize = 4096;

fn walk_tree(root: u32, children: impl Fn(u32) -> Vec<u32>) -> Vec<u32> {
    let mut process_tree = vec![root];
    let mut at = 0;
    while at < process_tree.len() && process_tree.len() < MAX_PROCESSES {
        process_tree.extend(children(process_tree[at]));
        at += 1;
    }
    process_tree
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;

    pub fn process_tree(root: u32) -> Vec<u32> {
        super::walk_tree(root, |id| {
            let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
            let lists = threads
                .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
            lists
                .collect::<Vec<_>>()
                .join(" ")
                .split_whitespace()
                .filter_map(|id| id.parse().ok())
                .collect()
        })
    }

    /// Each process counts at its peak, so that a spike between two looks is not missed.
    pub fn used(root: u32) -> u64 {
        let peak = |id: u32| {
            let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()
        };
        1024 * process_tree(root).into_iter().filter_map(peak).sum::<u64>()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    fn snapshot(root: u32) -> (System, Vec<u32>) {
        let mut system = System::new();
        let kind = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, kind);
        let process_tree = super::walk_tree(root, |id| {
            let parent = system.process(Pid::from_u32(id));
            // Windows reuses the number of a dead parent, whose children are older than the new one.
            let is_child = |process: &&sysinfo::Process| {
                parent.is_some_and(|parent| {
                    process.parent() == Some(parent.pid())
                        && process.start_time() >= parent.start_time()
                })
            };
            system
                .processes()
                .values()
                .filter(is_child)
                .map(|process| process.pid().as_u32())
                .collect()
        });
        (system, process_tree)
    }

    #[cfg(unix)]
    pub fn process_tree(root: u32) -> Vec<u32> {
        snapshot(root).1
    }

    pub fn used(root: u32) -> u64 {
        let (system, process_tree) = snapshot(root);
        process_tree
            .into_iter()
            .filter_map(|id| Some(system.process(Pid::from_u32(id))?.memory()))
            .sum()
    }
}
