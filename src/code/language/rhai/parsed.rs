//! A parsed script, and what can be told of it without running it.

use super::errors::ScriptError;
use super::values::place;
use crate::code::solver::Function;
use crate::puzzle::judge::Place;
use rhai::{AST, ASTFlags, ASTNode, Engine, Expr, Position, ScriptFuncDef, Stmt};

pub struct Parsed {
    pub whole: AST,
    /// In the order of the source, and without closures.
    pub functions: Vec<Function>,
}

/// How a name is made at the top level.
pub enum TopLevelName {
    Variable,
    Constant,
}

impl Parsed {
    pub fn new(engine: &Engine, text: &str) -> Result<Self, Box<ScriptError>> {
        let whole = engine.compile(text).map_err(ScriptError::from)?;
        let offsets = TextOffsets::new(text);
        let mut functions: Vec<Function> = whole
            .iter_fn_def()
            .filter(|definition| !is_closure(&definition.name))
            .filter_map(|definition| function(definition, text, &offsets))
            .collect();
        functions.sort_by(|a, b| (a.place.line, &a.source).cmp(&(b.place.line, &b.source)));
        Ok(Self { whole, functions })
    }

    pub fn has_closure(&self) -> bool {
        self.whole
            .iter_fn_def()
            .any(|definition| is_closure(&definition.name))
    }

    pub fn function_at(&self, line: u64) -> Option<&Function> {
        self.functions.iter().find(|function| function.holds(line))
    }

    pub fn top_level_name(&self, name: &str) -> Option<TopLevelName> {
        self.whole
            .statements()
            .iter()
            .find_map(|statement| match statement {
                Stmt::Var(variable, ..) if variable.0.name != name => None,
                _ if is_constant(statement) => Some(TopLevelName::Constant),
                Stmt::Var(..) => Some(TopLevelName::Variable),
                _ => None,
            })
    }

    /// Whether the top level does more than make variables.
    pub fn has_top_level(&self) -> bool {
        self.whole
            .statements()
            .iter()
            .any(|statement| !matches!(statement, Stmt::Var(..) | Stmt::Noop(_)))
    }

    pub fn first_call_of(&self, name: &str) -> Option<Place> {
        first_call(&self.whole, name)
    }

    pub fn first_call_at_top_level(&self, name: &str) -> Option<Place> {
        first_call(&self.whole.clone_statements_only(), name)
    }

    /// The functions and the constants, and then a teacher's call.
    pub fn followed_by(&self, call: &AST) -> AST {
        let constants = self
            .whole
            .statements()
            .iter()
            .filter(|statement| is_constant(statement));
        AST::new(constants.cloned(), self.whole.shared_lib().clone()).merge(call)
    }

    /// The functions and the constants: what is left when a trial call at the foot of the file is kept out.
    pub fn without_trial_calls(&self, entry: &str) -> AST {
        let mut is_no_call_of_entry = |path: &[ASTNode]| match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, _))) => call.name != entry,
            _ => true,
        };
        let constants = self
            .whole
            .statements()
            .iter()
            .filter(|statement| is_constant(statement))
            .filter(|statement| statement.walk(&mut Vec::new(), &mut is_no_call_of_entry));
        AST::new(constants.cloned(), self.whole.shared_lib().clone())
    }
}

/// Rhai makes a function of each closure, with a name that no script could write.
pub fn is_closure(function_name: &str) -> bool {
    function_name.contains('$')
}

fn is_constant(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT))
}

/// Rhai keeps only the position of a function's body, so its heading is looked for in the text before that.
fn function(definition: &ScriptFuncDef, text: &str, offsets: &TextOffsets) -> Option<Function> {
    let opening = offsets.of(definition.body.start_position())?;
    let closing = offsets.of(definition.body.end_position())?;
    let is_keyword =
        |&(at, word): &(usize, &str)| text[at + word.len()..].starts_with(char::is_whitespace);
    let (start, _) = text[..opening].rmatch_indices("fn").find(is_keyword)?;
    Some(Function {
        name: definition.name.to_string(),
        parameters: definition.params.iter().map(ToString::to_string).collect(),
        place: Place::line(offsets.line_of(start)),
        last_line: place(definition.body.end_position())?.line,
        source: text.get(start..=closing)?.to_owned(),
    })
}

/// The byte at which each line and each character starts. Rhai counts columns in characters.
struct TextOffsets {
    lines: Vec<usize>,
    characters: Vec<usize>,
}

impl TextOffsets {
    fn new(text: &str) -> Self {
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            lines: std::iter::once(0).chain(later_lines).collect(),
            characters: text.char_indices().map(|(at, _)| at).collect(),
        }
    }

    fn of(&self, position: Position) -> Option<usize> {
        let line_start = *self.lines.get(position.line()? - 1)?;
        let before_line = self.characters.partition_point(|&at| at < line_start);
        self.characters
            .get(before_line + position.position()? - 1)
            .copied()
    }

    fn line_of(&self, offset: usize) -> u64 {
        self.lines.partition_point(|&start| start <= offset) as u64
    }
}

fn first_call(script: &AST, name: &str) -> Option<Place> {
    let mut places = Vec::new();
    script.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at))) =
            path.last()
            && call.name == name
        {
            places.extend(place(*at));
        }
        true
    });
    places.into_iter().min_by_key(|place| place.line)
}

#[cfg(test)]
mod tests {
    use crate::code::language::rhai::testing::parse;

    #[test]
    fn a_function_is_cut_from_its_heading_to_its_brace() {
        let parsed = parse("let f = || 1;\n/* é */ fn fnord(a)\n{ `é` } // end");
        let [function] = &parsed.functions[..] else {
            panic!("{:?}", parsed.functions)
        };
        assert_eq!(function.source, "fn fnord(a)\n{ `é` }");
        assert_eq!((function.place.line, function.last_line), (2, 3));
        assert!(parsed.has_closure() && !parsed.has_top_level());
    }

    #[test]
    fn only_constants_that_do_not_call_the_entry_are_run_before_it() {
        let parsed = parse("const A = 1; const B = solve(1); let c = 1; solve(2);");
        assert_eq!(parsed.without_trial_calls("solve").statements().len(), 1);
    }
}
