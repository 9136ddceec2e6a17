//! A script, parsed.

use super::errors::ScriptError;
use super::values::place;
use crate::code::solver::Function;
use crate::puzzle::judge::Place;
use rhai::{AST, ASTFlags, ASTNode, Engine, Expr, Position, Stmt};

pub struct Parsed {
    pub whole: AST,
    pub functions: Vec<Function>,
}

impl Parsed {
    pub fn new(engine: &Engine, source: &str) -> Result<Self, Box<ScriptError>> {
        let whole = engine.compile(source).map_err(ScriptError::from)?;
        let line_starts: Vec<usize> = std::iter::once(0)
            .chain(source.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        let characters: Vec<usize> = source.char_indices().map(|(at, _)| at).collect();
        let offset = |position: Position| {
            let start = *line_starts.get(position.line()? - 1)?;
            characters
                .get(characters.partition_point(|&at| at < start) + position.position()? - 1)
                .copied()
        };
        let definitions = whole
            .iter_fn_def()
            .filter(|definition| !definition.name.contains('$'));
        let mut functions: Vec<Function> = definitions
            .filter_map(|definition| {
                let (opening, closing) = (
                    offset(definition.body.start_position())?,
                    offset(definition.body.end_position())?,
                );
                let is_keyword =
                    |&(at, _): &(usize, &str)| source[at + 2..].starts_with(char::is_whitespace);
                let start = source[..opening].rmatch_indices("fn").find(is_keyword)?.0;
                Some(Function {
                    name: definition.name.to_string(),
                    parameters: definition.params.iter().map(ToString::to_string).collect(),
                    place: Place::line(
                        line_starts.partition_point(|&line_start| line_start <= start) as u64,
                    ),
                    last_line: place(definition.body.end_position())?.line,
                    source: source.get(start..=closing)?.to_owned(),
                })
            })
            .collect();
        functions.sort_by(|a, b| (a.place.line, &a.source).cmp(&(b.place.line, &b.source)));
        Ok(Self { whole, functions })
    }

    pub fn has_closure(&self) -> bool {
        self.whole
            .iter_fn_def()
            .any(|definition| definition.name.contains('$'))
    }

    /// The variables of the top level, each with whether it is a constant.
    pub fn top_level_names(&self) -> Vec<(String, bool)> {
        let declared = |statement: &Stmt| match statement {
            Stmt::Var(variable, flags, _) => Some((
                variable.0.name.to_string(),
                flags.contains(ASTFlags::CONSTANT),
            )),
            _ => None,
        };
        self.whole
            .statements()
            .iter()
            .filter_map(declared)
            .collect()
    }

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

    /// The functions and the constants: what is left when a trial call at the foot of the file is kept out.
    pub fn without_trial_calls(&self, entry: &str) -> AST {
        let is_wanted = |statement: &&Stmt| {
            let mut avoids_entry = |path: &[ASTNode]| !matches!(path.last(), Some(ASTNode::Expr(Expr::FnCall(call, _))) if call.name == entry);
            matches!(statement, Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT))
                && statement.walk(&mut Vec::new(), &mut avoids_entry)
        };
        AST::new(
            self.whole.statements().iter().filter(is_wanted).cloned(),
            self.whole.shared_lib().clone(),
        )
    }
}

fn first_call(script: &AST, name: &str) -> Option<Place> {
    let mut places = Vec::new();
    script.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at))) =
            path.last()
        {
            places.extend(place(*at).filter(|_| call.name == name));
        }
        true
    });
    places.into_iter().min_by_key(|place| place.line)
}
