//! The resident memory of a process and its descendants.

pub(super) use system::*;

/// No honest engine has so many processes; a runaway one must not stall the arena.
const MAX_LINEAGE: usize = 4096;

fn descend(root: u32, children: impl Fn(u32) -> Vec<u32>) -> Vec<u32> {
    let (mut lineage, mut at) = (vec![root], 0);
    while at < lineage.len() && lineage.len() < MAX_LINEAGE {
        lineage.extend(children(lineage[at]));
        at += 1;
    }
    lineage
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;

    pub(crate) fn lineage(root: u32) -> Vec<u32> {
        super::descend(root, |id| {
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
    pub(crate) fn used(root: u32) -> u64 {
        let peak = |id: u32| {
            let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()
        };
        1024 * lineage(root).into_iter().filter_map(peak).sum::<u64>()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

    fn survey(root: u32) -> (System, Vec<u32>) {
        let (mut system, kind) = (System::new(), ProcessRefreshKind::nothing().with_memory());
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, kind);
        let lineage = super::descend(root, |id| {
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
        (system, lineage)
    }

    #[cfg(unix)]
    pub(crate) fn lineage(root: u32) -> Vec<u32> {
        survey(root).1
    }

    pub(crate) fn used(root: u32) -> u64 {
        let (system, lineage) = survey(root);
        lineage.into_iter().filter_map(|id| Some(system.process(Pid::from_u32(id))?.memory())).sum()
    }
}
