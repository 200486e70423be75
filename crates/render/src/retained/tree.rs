//! An array that is cloned in constant time, and knows what has been written since any revision.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use parking_lot::Mutex;

use super::stretch::Summary;

const BITS: u32 = 5;
const WIDTH: usize = 1 << BITS;

/// Clones share their nodes, so a write copies at most one small node on each level.
#[derive(Clone, Debug)]
pub(super) struct Tree<T> {
    root: Option<Arc<Node<T>>>,
    /// Levels above the leaves.
    height: u32,
    /// One past the furthest item written.
    extent: usize,
    revision: u64,
}

#[derive(Debug)]
pub(super) struct Node<T> {
    /// The latest of any item under it.
    revision: u64,
    /// What was worked out about its items, and in which epoch. A write forgets it.
    pub(super) summary: Mutex<Option<(u64, Summary)>>,
    pub(super) body: Body<T>,
}

#[derive(Clone, Debug)]
pub(super) enum Body<T> {
    /// The items, and the revision at which each was written.
    Leaf(Box<([T; WIDTH], [u64; WIDTH])>),
    Branch(Box<[Option<Arc<Node<T>>>; WIDTH]>),
}

/// A node, and where it is in its tree.
#[derive(Clone, Copy)]
pub(super) struct Part<'a, T> {
    pub(super) node: &'a Node<T>,
    pub(super) start: usize,
    height: u32,
}

impl<T: Pod> Tree<T> {
    pub(super) const fn new() -> Self {
        Self { root: None, height: 0, extent: 0, revision: 0 }
    }

    pub(super) const fn extent(&self) -> usize {
        self.extent
    }

    pub(super) const fn revision(&self) -> u64 {
        self.revision
    }

    /// Revisions carry on, so that what is written next is new to every copy.
    pub(super) fn clear(&mut self) {
        *self = Self { revision: self.revision, ..Self::new() };
    }

    /// An item that was never written is zero.
    pub(super) fn get(&self, index: usize) -> T {
        let (mut next, mut height) = (self.root.as_deref().filter(|_| index < self.extent), self.height);
        while let Some(node) = next {
            match &node.body {
                Body::Leaf(leaf) => return leaf.0[index % WIDTH],
                Body::Branch(children) => next = children[(index >> (BITS * height)) % WIDTH].as_deref(),
            }
            height -= 1;
        }
        T::zeroed()
    }

    /// Writing what is already there changes nothing.
    pub(super) fn update(&mut self, index: usize, item: T) {
        if bytemuck::bytes_of(&self.get(index)) != bytemuck::bytes_of(&item) {
            self.set(index, item);
        }
    }

    pub(super) fn set(&mut self, index: usize, item: T) {
        while index >> (BITS * (self.height + 1)) != 0 {
            self.height += 1;
            let mut children: Box<[_; WIDTH]> = Box::default();
            children[0] = self.root.take();
            self.root = Some(Arc::new(Node::new(self.revision, Body::Branch(children))));
        }
        (self.revision, self.extent) = (self.revision + 1, self.extent.max(index + 1));
        let (mut next, mut height) = (&mut self.root, self.height);
        loop {
            let node = Arc::make_mut(next.get_or_insert_with(|| Arc::new(Node::empty(height))));
            (node.revision, *node.summary.get_mut()) = (self.revision, None);
            let at = (index >> (BITS * height)) % WIDTH;
            match &mut node.body {
                Body::Leaf(leaf) => break (leaf.0[at], leaf.1[at]) = (item, self.revision),
                Body::Branch(children) => next = &mut children[at],
            }
            height -= 1;
        }
    }

    pub(super) fn root(&self) -> Option<Part<'_, T>> {
        self.root.as_deref().map(|node| Part { node, start: 0, height: self.height })
    }

    /// Shows `see` each run of the items in `range` that were written after `revision`, and its start.
    pub(super) fn since(&self, revision: u64, range: &Range<usize>, mut see: impl FnMut(usize, &[T])) {
        if let Some(root) = self.root() {
            root.since(revision, range, &mut see);
        }
    }
}

impl<T: Pod> Part<'_, T> {
    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let children = match &self.node.body {
            Body::Branch(children) => &children[..],
            Body::Leaf(_) => &[],
        };
        children.iter().enumerate().filter_map(move |(at, child)| {
            let start = self.start + (at << (BITS * self.height));
            Some(Part { node: child.as_deref()?, start, height: self.height - 1 })
        })
    }

    fn since(self, revision: u64, range: &Range<usize>, see: &mut impl FnMut(usize, &[T])) {
        let end = self.start + (WIDTH << (BITS * self.height));
        if self.node.revision <= revision || end <= range.start || range.end <= self.start {
            return;
        }
        let Body::Leaf(leaf) = &self.node.body else {
            return self.children().for_each(|child| child.since(revision, range, see));
        };
        let mut at = range.start.saturating_sub(self.start);
        for run in leaf.1[at..range.end.min(end) - self.start].split(|&written| written <= revision) {
            if !run.is_empty() {
                see(self.start + at, &leaf.0[at..at + run.len()]);
            }
            at += run.len() + 1;
        }
    }
}

impl<T> Node<T> {
    const fn new(revision: u64, body: Body<T>) -> Self {
        Self { revision, summary: Mutex::new(None), body }
    }
}

impl<T: Pod> Node<T> {
    fn empty(height: u32) -> Self {
        let leaf = || Body::Leaf(Box::new(([T::zeroed(); WIDTH], [0; WIDTH])));
        Self::new(0, if height == 0 { leaf() } else { Body::Branch(Box::default()) })
    }
}

impl<T: Clone> Clone for Node<T> {
    fn clone(&self) -> Self {
        Self::new(self.revision, self.body.clone())
    }
}
