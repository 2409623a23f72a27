//! Rows of bytes whose columns have names.

/// A column, or a group of them.
pub(super) trait Columns {
    /// Appends their names, each of which begins with this one.
    fn name(own: &str, out: &mut Vec<String>);
}

impl Columns for i8 {
    fn name(own: &str, out: &mut Vec<String>) {
        out.push(own.trim_start_matches('.').into());
    }
}

pub(super) fn names<Row: Columns>() -> Vec<String> {
    let mut names = Vec::new();
    Row::name("", &mut names);
    names
}

/// Defines a row. Networks are trained on the order of its fields, so that never changes.
macro_rules! columns {
    ($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub(super) struct $name {
            $($(#[$doc])* pub $field: $kind,)+
        }

        impl super::columns::Columns for $name {
            fn name(own: &str, out: &mut Vec<String>) {
                $(<$kind as super::columns::Columns>::name(&format!("{own}.{}", stringify!($field)), out);)+
            }
        }
    };
}
pub(super) use columns;
