/// Declares an enum whose variants have the names that files, flags and reports use.
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal $(=> $meaning:literal)?,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`.")] $(#[doc = $meaning])? $(#[$variant_meta])* #[serde(rename = $text)] $variant,)+
        }

        impl $name {
            /// Every value, in a fixed order.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// The name in files, flags and reports.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }

            /// What it means, in a few words; or else its name.
            pub const fn meaning(self) -> &'static str {
                match self {
                    $(Self::$variant => [$($meaning,)? $text][0],)+
                }
            }

            /// The value with exactly this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

/// Lets files give [`named_enum`]s in any spelling: `Type: "noun", "alias" = "usual name";`.
#[macro_export]
macro_rules! named {
    ($($type:ty: $noun:literal $(, $alias:literal = $usual:literal)*;)+) => {
        $(impl $crate::names::Named for $type {
            const NOUN: &str = $noun;
            const ALIASES: &[(&str, &str)] = &[$(($alias, $usual)),*];

            fn all() -> impl Iterator<Item = (&'static str, Self)> {
                Self::ALL.iter().map(|&value| (value.name(), value))
            }
        })+
    };
}
