//! The name and the text of each module in `helper`.

/// The modules of the helper that every run needs, or every run of a class.
pub const CORE: &[(&str, &str)] = &[
    ("hanoi_call", include_str!("helper/hanoi_call.py")),
    ("hanoi_clock", include_str!("helper/hanoi_clock.py")),
    ("hanoi_errors", include_str!("helper/hanoi_errors.py")),
    ("hanoi_follow", include_str!("helper/hanoi_follow.py")),
    ("hanoi_imports", include_str!("helper/hanoi_imports.py")),
    ("hanoi_load", include_str!("helper/hanoi_load.py")),
    ("hanoi_peg_lists", include_str!("helper/hanoi_peg_lists.py")),
    ("hanoi_run", include_str!("helper/hanoi_run.py")),
    ("hanoi_serve", include_str!("helper/hanoi_serve.py")),
    ("hanoi_terminal", include_str!("helper/hanoi_terminal.py")),
    ("hanoi_test_call", include_str!("helper/hanoi_test_call.py")),
    ("hanoi_values", include_str!("helper/hanoi_values.py")),
];
/// These are compiled only for a program that needs them, so that the others start no slower.
pub const ON_DEMAND: &[(&str, &str)] = &[
    ("hanoi_board", include_str!("helper/hanoi_board.py")),
    ("hanoi_cells", include_str!("helper/hanoi_cells.py")),
    (
        "hanoi_generators",
        include_str!("helper/hanoi_generators.py"),
    ),
    ("hanoi_magics", include_str!("helper/hanoi_magics.py")),
    ("hanoi_notebook", include_str!("helper/hanoi_notebook.py")),
    ("hanoi_pauses", include_str!("helper/hanoi_pauses.py")),
    ("hanoi_python2", include_str!("helper/hanoi_python2.py")),
    ("hanoi_threads", include_str!("helper/hanoi_threads.py")),
    ("standin_events", include_str!("helper/standin_events.py")),
    ("standin_pygame", include_str!("helper/standin_pygame.py")),
    ("standin_tkinter", include_str!("helper/standin_tkinter.py")),
    ("standin_turtle", include_str!("helper/standin_turtle.py")),
    ("standin_window", include_str!("helper/standin_window.py")),
];
