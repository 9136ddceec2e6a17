//! The system calls that no program in the sandbox may make, because Landlock does not guard them.
//!
//! A filter cannot see paths, so a call that is refused here is refused in the program's own folder too.

use anyhow::Result;
use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
};
use seccompiler::{SeccompRule, sock_filter};
use std::collections::BTreeMap;

/// Every kind of socket: TCP, UDP, MPTCP, and those of the desktop and of local services.
const NETWORK: &[c_long] = &[
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    libc::SYS_listen,
];

/// A file's mode, owner, times and attributes. Landlock guards its length only since Linux 6.2.
const FILE_DETAILS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    libc::SYS_truncate,
];

/// The older forms of those, which newer processors do not have.
const OLD_FILE_DETAILS: &[c_long] = cfg_select! {
    target_arch = "x86_64" => &[
        libc::SYS_chmod,
        libc::SYS_chown,
        libc::SYS_lchown,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ],
    _ => &[],
};

/// The user's keys, the kernel's log, news of other folders, and the memory and messages of other processes.
const SHARED_WITH_OTHERS: &[c_long] = &[
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_syslog,
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_perf_event_open,
    libc::SYS_bpf,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_ioprio_set,
];

/// With these a program could do the above where the filter cannot see it.
const DETOURS: &[c_long] = &[libc::SYS_io_uring_setup, libc::SYS_openat2];

/// Each of these changes the process that its first argument names, where 0 is the caller.
const FOR_ITSELF_ONLY: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// The lists above were chosen from the calls of Linux 6.4, whose numbers end below this.
const FIRST_UNKNOWN_CALL: u32 = 451;

/// Holds for the calling thread, and for all that it starts.
pub fn restrict() -> Result<()> {
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let filter = SeccompFilter::new(
        refused_calls()?,
        SeccompAction::Allow,
        refusal,
        std::env::consts::ARCH.try_into()?,
    )?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;
    Ok(seccompiler::apply_filter(&hide_newer_calls())?)
}

/// A call is refused if any of its rules holds, or if it has none.
fn refused_calls() -> Result<BTreeMap<c_long, Vec<SeccompRule>>> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    const SOCKET_TYPE: u64 = 0xf;
    const SET_FLAGS: u64 = 0x4008_6602;
    const SET_EXTENDED_FLAGS: u64 = 0x401c_5820;
    let always = [
        NETWORK,
        FILE_DETAILS,
        OLD_FILE_DETAILS,
        SHARED_WITH_OTHERS,
        DETOURS,
    ]
    .concat();
    let mut calls: BTreeMap<_, _> = always.into_iter().map(|call| (call, Vec::new())).collect();
    for &call in FOR_ITSELF_ONLY {
        calls.insert(call, vec![argument(0, Ne, 0)?]);
    }
    calls.insert(
        libc::SYS_setpriority,
        vec![
            argument(0, Ne, libc::PRIO_PROCESS as u64)?,
            argument(1, Ne, 0)?,
        ],
    );
    // Runtimes use a pair of sockets as a pipe. But one for datagrams can also send to any socket that has a name.
    let is_of_type = |kind: i32| argument(1, MaskedEq(SOCKET_TYPE), kind as u64);
    calls.insert(
        libc::SYS_socketpair,
        vec![
            argument(0, Ne, libc::AF_UNIX as u64)?,
            is_of_type(libc::SOCK_DGRAM)?,
            is_of_type(libc::SOCK_RAW)?,
        ],
    );
    // These are what `chattr` does.
    calls.insert(
        libc::SYS_ioctl,
        vec![
            argument(1, Eq, SET_FLAGS)?,
            argument(1, Eq, SET_EXTENDED_FLAGS)?,
        ],
    );
    calls.insert(libc::SYS_openat, truncates_without_writing(2)?);
    #[cfg(target_arch = "x86_64")]
    calls.insert(libc::SYS_open, truncates_without_writing(1)?);
    Ok(calls)
}

/// Before Linux 6.2, Landlock lets a program empty a file by opening it in this way.
fn truncates_without_writing(flags_at: u8) -> Result<Vec<SeccompRule>> {
    let mask = SeccompCmpOp::MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
    let (reading, no_access) = (libc::O_RDONLY, libc::O_ACCMODE);
    [reading, no_access]
        .iter()
        .map(|mode| argument(flags_at, mask.clone(), (mode | libc::O_TRUNC) as u64))
        .collect()
}

fn argument(index: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![SeccompCondition::new(
        index,
        SeccompCmpArgLen::Dword,
        comparison,
        value,
    )?])?)
}

/// Newer calls, such as `fchmodat2`, and the second set of numbers on x86-64, would get round the lists. They are
/// answered as an older kernel would, and libraries cope with that. `SeccompFilter` cannot compare a call's number.
fn hide_newer_calls() -> BpfProgram {
    let instruction = |code: u32, k: u32| sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    };
    let load_number = instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0);
    let skip_if_newer = sock_filter {
        jt: 1,
        ..instruction(libc::BPF_JMP | libc::BPF_JGE, FIRST_UNKNOWN_CALL)
    };
    let allow = instruction(libc::BPF_RET, libc::SECCOMP_RET_ALLOW);
    let no_such_call = instruction(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32);
    vec![load_number, skip_if_newer, allow, no_such_call]
}
