use std::fmt;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::{LiveImage, unique_number};
use crate::device::{Device, check_size};
use crate::{DrawList, RenderError, Target};

/// Slots whose last handle has gone. Its address also identifies the pool.
type Released = Arc<Mutex<Vec<usize>>>;

/// A shared key to an object in a [`Pool`]. Equal handles are clones of one another.
#[derive(Clone)]
pub struct Handle(Arc<Ticket>);

/// A texture, program, material or effect, as the device that made it sees it.
pub trait Resource {
    /// The key to the object in its [`Pool`].
    fn handle(&self) -> &Handle;
}

struct Ticket {
    serial: u64,
    home: Home,
}

enum Home {
    Pool {
        slot: usize,
        released: Released,
    },
    /// In whichever pool mirrors it.
    Live(Arc<LiveImage>),
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Home::Pool { slot, released } = &self.home {
            released.lock().push(*slot);
        }
    }
}

impl Handle {
    /// Whether it has no clone, so that changing its object in place can surprise nobody.
    pub(crate) fn is_unique(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    pub(crate) fn live(image: Arc<LiveImage>) -> Self {
        Self(Arc::new(Ticket { serial: unique_number(), home: Home::Live(image) }))
    }

    pub(crate) fn serial(&self) -> u64 {
        self.0.serial
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({})", self.0.serial)
    }
}

/// A backend's objects of one kind. It hands out [`Handle`]s that any thread may drop, and gives
/// each object back exactly once to be freed.
#[derive(Debug)]
pub struct Pool<T> {
    objects: Vec<Option<T>>,
    vacant: Vec<usize>,
    released: Released,
    mirrors: Vec<Mirror>,
}

/// A pool's copy of a live image.
#[derive(Debug)]
struct Mirror {
    source: Weak<LiveImage>,
    copy: Handle,
    /// How many of the source's patches the copy has.
    patches: usize,
}

impl<T> Pool<T> {
    /// An empty pool.
    pub fn new() -> Self {
        Self { objects: Vec::new(), vacant: Vec::new(), released: Released::default(), mirrors: Vec::new() }
    }

    /// Keeps `object` until its last handle is dropped.
    pub fn insert(&mut self, object: T) -> Handle {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.objects.push(None);
            self.objects.len() - 1
        });
        self.objects[slot] = Some(object);
        let home = Home::Pool { slot, released: self.released.clone() };
        Handle(Arc::new(Ticket { serial: unique_number(), home }))
    }

    /// For a pool of textures, before a list is played: copies the pages of cached glyphs that the
    /// list draws, so that their handles work here. Gives the number of bytes copied.
    ///
    /// A copy is [collected](Self::collect) once its page has gone.
    pub(crate) fn mirror<D: Device<Texture = T>>(
        &mut self,
        list: &DrawList,
        device: &mut D,
    ) -> Result<usize, RenderError> {
        let mut bytes = 0;
        let targets = list.passes.iter().filter_map(|(pass, _)| pass.target.as_ref()).map(Target::texture);
        for texture in list.textures.iter().chain(targets) {
            let Home::Live(source) = &texture.handle().0.home else { continue };
            if let Some(index) = self.mirror_of(source) {
                let known = self.mirrors[index].patches;
                let copy = self.get_mut(texture.handle())?;
                self.mirrors[index].patches = source.patches_after(known, |at, patch| {
                    bytes += patch.bytes().len();
                    device.write_texture(copy, at, patch)
                })?;
            } else {
                let (copy, patches) = source.whole(|image| {
                    check_size(source.1.unwrap_or(image.size()), device)?;
                    bytes += image.bytes().len();
                    match source.1 {
                        Some(size) => device.create_target(size),
                        None => device.create_texture(image),
                    }
                });
                let copy = self.insert(copy?);
                self.mirrors.push(Mirror { source: Arc::downgrade(source), copy, patches });
            }
        }
        Ok(bytes)
    }

    /// A handle's object.
    ///
    /// # Errors
    /// If the handle is from another pool, or this one has been drained.
    pub fn get(&self, handle: &Handle) -> Result<&T, RenderError> {
        self.objects[self.slot(handle)?].as_ref().ok_or(RenderError::ShutDown)
    }

    /// A handle's object, to change.
    ///
    /// # Errors
    /// As for [`get`](Self::get).
    pub fn get_mut(&mut self, handle: &Handle) -> Result<&mut T, RenderError> {
        let slot = self.slot(handle)?;
        self.objects[slot].as_mut().ok_or(RenderError::ShutDown)
    }

    /// How many objects it holds, counting those that wait to be collected.
    pub(crate) fn count(&self) -> usize {
        self.objects.iter().flatten().count()
    }

    /// Takes out the objects that have no handle left. Any that are not read wait for the next call.
    pub fn collect(&mut self) -> impl Iterator<Item = T> {
        self.mirrors.retain(|mirror| mirror.source.strong_count() > 0);
        let slots = std::iter::from_fn(|| self.released.lock().pop());
        slots.filter_map(|slot| {
            self.vacant.push(slot);
            self.objects[slot].take()
        })
    }

    /// Every object, held or not.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.objects.iter_mut().flatten()
    }

    /// Takes out every object, held or not.
    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.objects.iter_mut().filter_map(Option::take)
    }

    fn slot(&self, handle: &Handle) -> Result<usize, RenderError> {
        match &handle.0.home {
            Home::Pool { slot, released } if Arc::ptr_eq(released, &self.released) => Ok(*slot),
            Home::Pool { .. } => Err(RenderError::ForeignHandle),
            Home::Live(source) => {
                self.slot(&self.mirrors[self.mirror_of(source).ok_or(RenderError::ForeignHandle)?].copy)
            }
        }
    }

    fn mirror_of(&self, source: &Arc<LiveImage>) -> Option<usize> {
        self.mirrors.iter().position(|mirror| mirror.source.as_ptr() == Arc::as_ptr(source))
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_that_are_not_taken_wait_for_the_next_collection() {
        let mut pool = Pool::new();
        drop([pool.insert('a'), pool.insert('b')]);
        assert!(pool.collect().next().is_some());
        assert_eq!((pool.collect().count(), pool.count()), (1, 0));
    }

    #[test]
    fn each_object_comes_back_once_whichever_thread_drops_it() {
        let mut pool = Pool::new();
        let (first, second) = (pool.insert('a'), pool.insert('b'));
        let clone = first.clone();
        drop(first);
        assert_eq!(pool.collect().count(), 0);
        std::thread::spawn(move || drop(clone)).join().unwrap();
        assert!(pool.collect().eq(['a']));

        assert_eq!(Pool::<char>::new().get(&second), Err(RenderError::ForeignHandle));
        assert!(pool.drain().eq(['b']));
        assert_eq!(pool.get(&second), Err(RenderError::ShutDown));
        drop(second);
        assert_eq!(pool.collect().count(), 0);
    }
}
