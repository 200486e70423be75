use std::borrow::Cow;
use std::io;

/// The bytes of a pack, wherever they are. See [`Pack::open`](crate::Pack::open).
pub trait Storage: Send + Sync {
    /// How many there are.
    fn size(&self) -> u64;

    /// Exactly `length` of them, from `offset` on.
    ///
    /// # Errors
    /// If they are not all there, or the system refuses.
    fn read(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>>;
}

impl<T: AsRef<[u8]> + Send + Sync> Storage for T {
    fn size(&self) -> u64 {
        self.as_ref().len() as u64
    }

    fn read(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.as_ref().get(offset..));
        let bytes = rest.and_then(|rest| rest.get(..length));
        bytes.map(Cow::Borrowed).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }
}
