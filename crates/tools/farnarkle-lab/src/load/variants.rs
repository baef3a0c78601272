//! The `[constants]` and `[variants]` tables.

use super::description::in_order;
use super::loader::{Checked, Loader};
use crate::Variant;

impl Loader<'_> {
    pub(super) fn add_variants(&mut self) -> Checked<()> {
        let mut usual = Variant::default();
        for (name, &value) in in_order(&self.description.constants) {
            let with = |value| Variant {
                name: String::new(),
                constants: vec![(name.get_ref().clone(), value)],
            };
            let changes = |variant: Variant| {
                self.lab.solution.iter().any(|file| variant.apply(&file.text) != file.text)
            };
            if !self.lab.is_handout && (changes(with(value)) || !changes(with(value ^ 1))) {
                let why = format!("the solution does not define {} as {value}", name.get_ref());
                return Err(self.at(name, why));
            }
            usual.constants.extend(with(value).constants);
        }

        self.lab.variants.push(usual.clone());
        for (name, values) in in_order(&self.description.variants) {
            let mut variant = Variant { name: self.plain_name(name)?, ..usual.clone() };
            for (constant, &value) in values {
                if usual.value(constant.get_ref()).is_none() {
                    let why = format!("{} is not listed in [constants]", constant.get_ref());
                    return Err(self.at(constant, why));
                }
                variant = variant.with(constant.get_ref(), value);
            }
            if variant.constants == usual.constants {
                return Err(self.at(name, "this variant changes no constant"));
            }
            self.lab.variants.push(variant);
        }
        Ok(())
    }
}
