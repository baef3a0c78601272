//! Values for a lab's constants.

use lazy_regex::bytes_regex;
use regex::bytes::Captures;

/// A value for each constant that the lab lists. The usual variant has those of its own headers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    /// Empty for the usual one.
    pub(crate) name: String,
    pub(crate) constants: Vec<(String, u32)>,
}

impl Variant {
    /// Its name in the lab, which is empty for the usual one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each constant and its value, in the lab's order.
    pub fn constants(&self) -> &[(String, u32)] {
        &self.constants
    }

    /// Each constant that differs from the `usual` one's: its name, its value there, and its value here.
    pub fn changes_from<'a>(
        &'a self,
        usual: &'a Variant,
    ) -> impl Iterator<Item = (&'a str, u32, u32)> {
        let pairs = self.constants.iter().zip(&usual.constants);
        pairs
            .map(|((name, new), (_, old))| (name.as_str(), *old, *new))
            .filter(|(_, old, new)| old != new)
    }

    /// The value of one constant.
    pub fn value(&self, constant: &str) -> Option<u32> {
        self.constants.iter().find(|(name, _)| name == constant).map(|&(_, value)| value)
    }

    /// Gives one of its constants another value.
    #[must_use]
    pub fn with(mut self, constant: &str, value: u32) -> Variant {
        for (_, old) in self.constants.iter_mut().filter(|(name, _)| name == constant) {
            *old = value;
        }
        self
    }

    /// Some C, with these values wherever it says `#define NAME 4` or `NAME = 4`. No line moves.
    pub fn apply(&self, text: &[u8]) -> Vec<u8> {
        if self.constants.is_empty() {
            return text.to_vec();
        }
        let setting =
            bytes_regex!(r"(?-u)(#[ \t]*define[ \t]+(\w+)[ \t(]+|\b(\w+)[ \t]*=[ \t]*)\d+");
        let replacement = |found: &Captures| {
            let name = found.get(2).or(found.get(3)).map_or(&b""[..], |name| name.as_bytes());
            match self.value(&String::from_utf8_lossy(name)) {
                Some(value) => [&found[1], value.to_string().as_bytes()].concat(),
                None => found[0].to_vec(),
            }
        };
        setting.replace_all(text, replacement).into_owned()
    }
}
