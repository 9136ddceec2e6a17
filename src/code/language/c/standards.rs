//! The standards of C and C++ that a source is tried in. Nobody says which one a learner's compiler took.

/// Old compilers only warn of these.
const OLD_C_HABITS: [&str; 7] = [
    "-fcommon",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-return-type",
    "-Wno-return-mismatch",
];
/// Compilers take these drafts' names both before and after the standard came out.
pub const NEWEST_C: &str = "-std=gnu2x";
pub const NEWEST_CPP: &str = "-std=gnu++2b";

#[derive(Clone, Default, PartialEq)]
pub struct Standard {
    pub flags: Vec<&'static str>,
    /// The lines of `#include` that some compiler, or an online judge, would have made needless.
    pub implied: &'static str,
}

/// The likeliest first.
pub fn standards(is_cpp: bool, has_main: bool) -> Vec<Standard> {
    let other_flags: &[&str] = if is_cpp { &[] } else { &OLD_C_HABITS };
    let standard = |(flag, implied)| Standard {
        flags: [&[flag], other_flags].concat(),
        implied,
    };
    let implied = if has_main {
        include_str!("helper/implied.hpp")
    } else {
        include_str!("helper/judge.hpp")
    };
    if is_cpp {
        [
            ("-std=gnu++2a", ""),
            (NEWEST_CPP, implied),
            ("-std=gnu++11", implied),
        ]
        .map(standard)
        .into()
    } else {
        // C23 has `bool` built in, which its drafts had not.
        [("-std=gnu17", ""), (NEWEST_C, "#include <stdbool.h>\n")]
            .map(standard)
            .into()
    }
}

/// Something that only newer compilers have.
pub struct CompilerFeature {
    /// A pattern for `instrument::bare_code`.
    pub pattern: &'static str,
    pub name: &'static str,
    /// Holds in the preprocessor of a compiler that has it.
    pub condition: &'static str,
}

const fn feature(
    pattern: &'static str,
    name: &'static str,
    condition: &'static str,
) -> CompilerFeature {
    CompilerFeature {
        pattern,
        name,
        condition,
    }
}

pub const NEWER_C: &[CompilerFeature] = &[feature(
    r"\b(nullptr|constexpr|typeof_unqual|_BitInt|stdbit|stdckdint|static_assert|auto \w+ =|enum (\w+ )?:) |# embed",
    "C23",
    "__STDC_VERSION__ >= 202311L",
)];

pub const NEWER_CPP: &[CompilerFeature] = &[
    feature(
        r"< print >|std : : print(ln)? \(",
        "std::print, of C++23",
        "__cpp_lib_print",
    ),
    feature(
        r"< format >|std : : format \(",
        "std::format, of C++20",
        "__cpp_lib_format",
    ),
    feature(
        r"< generator >",
        "std::generator, of C++23",
        "__cpp_lib_generator",
    ),
    feature(
        r"< expected >",
        "std::expected, of C++23",
        "__cpp_lib_expected",
    ),
    feature(
        r"< (mdspan|flat_map|flat_set) >",
        "the containers of C++23",
        "__cpp_lib_flat_map",
    ),
    feature(
        r"\( this \w",
        "`this` as a parameter, of C++23",
        "__cpp_explicit_this_parameter",
    ),
    feature(
        r"(views|ranges) : : (zip|enumerate|repeat|chunk|slide|stride|to|contains|fold_left)\b|\. \w+_range \(",
        "the ranges of C++23",
        "__cpp_lib_containers_ranges",
    ),
    feature(
        r"< (ranges|span|concepts|coroutine|numbers) >",
        "C++20",
        "__cpp_lib_ranges",
    ),
    // Each compiler has its own steps for building the library's module.
    feature(r"\bimport std\b", "`import std`, of C++23", "0"),
];
