/// What a player must remember beyond its time. The facts share a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct History(u8);

#[derive(Clone, Copy)]
pub(super) enum Fact {
    /// The current step has given its event.
    Announced,
    /// It has left its start since the clip began. Time 0 is also where turning back at the end leads.
    Moved,
    /// The last advance left it at the end, so that the finish has given its event.
    FinishAnnounced,
}

impl History {
    /// Under way, with nothing owed.
    pub(super) const MID_STEP: Self = Self((1 << Fact::Announced as u8) | (1 << Fact::Moved as u8));

    pub(super) const fn has(self, fact: Fact) -> bool {
        self.0 & (1 << fact as u8) != 0
    }

    /// Gives what it was.
    pub(super) const fn set(&mut self, fact: Fact, is_so: bool) -> bool {
        let was = self.has(fact);
        self.0 = (self.0 & !(1 << fact as u8)) | ((is_so as u8) << fact as u8);
        was
    }
}
