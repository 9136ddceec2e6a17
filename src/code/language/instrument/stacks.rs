//! A stack of the learner's own making cannot be looked into, so what it holds is told from the calls of push and pop.

use crate::code::program::{Event, Value};
use std::collections::HashMap;

/// A fuller stack is no peg, and to copy it at each push would fill the memory.
const MOST_ITEMS: usize = 64;

#[derive(Default)]
pub struct Stacks(HashMap<String, Vec<Value>>);

impl Stacks {
    /// What a stack holds before and after this call, if the call changes one.
    pub fn changes(&mut self, function: &str, arguments: &[Value]) -> Vec<Event> {
        // The C helper gives such a name to what a pointer points at.
        let stack_name = |argument: &Value| match argument {
            Value::Thing {
                peg_list: Some(name),
                ..
            } if name.starts_with("stack ") => Some(name.clone()),
            _ => None,
        };
        let Some(name) = arguments.iter().rev().find_map(stack_name) else {
            return Vec::new();
        };
        let function = function.to_lowercase();
        let items = self.0.entry(name.clone()).or_default();
        if items.len() > MOST_ITEMS {
            return Vec::new();
        }
        let before = Event::PegList(name.clone(), items.clone());
        match arguments
            .iter()
            .find(|argument| matches!(argument, Value::Number(_)))
        {
            Some(disk) if function.contains("push") => items.push(disk.clone()),
            None if function.contains("pop") => drop(items.pop()),
            _ => return Vec::new(),
        }
        vec![before, Event::PegList(name, items.clone())]
    }
}
