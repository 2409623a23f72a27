//! Rows as Parquet. The library's column writers are used without Arrow, which would double a cold build's crates.

use std::io::{self, Write};
use std::sync::Arc;

use beleaguer_spaces::v2;
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, FloatType, Int32Type, Int64Type};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;
use serde_json::{Map, json};

use crate::FORMAT;
use crate::rows::Row;

/// A group is held in memory whole, at some 15 kB a row.
const ROWS_A_GROUP: usize = 4096;

const SCHEMA: &str = "message positions {
    required int64 game;
    required int32 step;
    required binary scenario (STRING);
    required binary rules (STRING);
    required int32 round;
    required int32 side;
    required int32 unit;
    required binary prompt (STRING);
    required binary position (STRING);
    required binary observation;
    required binary units;
    required binary map;
    required binary actions;
    required group action_ids (LIST) { repeated group list { optional int64 element; } }
    required group action_texts (LIST) { repeated group list { optional binary element (STRING); } }
    required group action_values (LIST) { repeated group list { optional float element; } }
    required group action_simulations (LIST) { repeated group list { optional int32 element; } }
    required int32 chosen;
    required float score;
}";

pub(crate) struct Table<W: Write + Send> {
    writer: SerializedFileWriter<W>,
    waiting: Vec<Row>,
}

impl<W: Write + Send> Table<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let columns = Map::from_iter(v2::layout().map(|(array, _, names)| (array.into(), names.into())));
        let about = json!({ "format": FORMAT, "arrays": v2::VERSION, "columns": columns });
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_key_value_metadata(Some(vec![KeyValue::new("beleaguer".into(), about.to_string())]));
        let writer = SerializedFileWriter::new(out, Arc::new(parse_message_type(SCHEMA)?), properties.build().into())?;
        Ok(Self { writer, waiting: Vec::new() })
    }

    pub fn add(&mut self, rows: Vec<Row>) -> io::Result<()> {
        self.waiting.extend(rows);
        if self.waiting.len() >= ROWS_A_GROUP {
            self.flush()?;
        }
        Ok(())
    }

    pub fn close(mut self) -> io::Result<()> {
        if !self.waiting.is_empty() {
            self.flush()?;
        }
        self.writer.close()?;
        Ok(())
    }

    /// In the order of the schema.
    fn flush(&mut self) -> Result<()> {
        let rows = std::mem::take(&mut self.waiting);
        let mut group = Group { writer: self.writer.next_row_group()?, rows: &rows };
        let text = |text: &String| ByteArray::from(text.as_str());
        group.column::<Int64Type>(|row| row.game as i64)?;
        group.column::<Int32Type>(|row| row.step as i32)?;
        group.column::<ByteArrayType>(|row| text(&row.scenario))?;
        group.column::<ByteArrayType>(|row| text(&row.rules))?;
        group.column::<Int32Type>(|row| row.round.into())?;
        group.column::<Int32Type>(|row| row.side as i32)?;
        group.column::<Int32Type>(|row| row.unit as i32)?;
        group.column::<ByteArrayType>(|row| text(&row.prompt))?;
        group.column::<ByteArrayType>(|row| text(&row.position))?;
        for array in 0..v2::layout().len() {
            group.column::<ByteArrayType>(|row| row.arrays[array].clone().into())?;
        }
        group.list::<Int64Type>(|row, at| Some(row.ids[at].into()))?;
        group.list::<ByteArrayType>(|row, at| Some(text(&row.texts[at])))?;
        group.list::<FloatType>(|row, at| row.values[at])?;
        group.list::<Int32Type>(|row, at| Some(row.simulations[at] as i32))?;
        group.column::<Int32Type>(|row| row.chosen as i32)?;
        group.column::<FloatType>(|row| row.score as f32)?;
        group.writer.close().map(drop)
    }
}

struct Group<'a, W: Write + Send> {
    writer: SerializedRowGroupWriter<'a, W>,
    rows: &'a [Row],
}

impl<W: Write + Send> Group<'_, W> {
    fn column<T: DataType>(&mut self, value: impl Fn(&Row) -> T::T) -> Result<()> {
        self.write::<T>(&Vec::from_iter(self.rows.iter().map(value)), None, None)
    }

    /// With an item for each of a row's actions, of which there is always one at least.
    fn list<T: DataType>(&mut self, item: impl Fn(&Row, usize) -> Option<T::T>) -> Result<()> {
        let (mut values, mut definitions, mut repetitions) = (Vec::new(), Vec::new(), Vec::new());
        for row in self.rows {
            for at in 0..row.ids.len() {
                let value = item(row, at);
                definitions.push(1 + i16::from(value.is_some()));
                repetitions.push(i16::from(at > 0));
                values.extend(value);
            }
        }
        self.write::<T>(&values, Some(&definitions), Some(&repetitions))
    }

    fn write<T: DataType>(&mut self, values: &[T::T], defined: Option<&[i16]>, repeated: Option<&[i16]>) -> Result<()> {
        let mut column = self.writer.next_column()?.expect("the schema has a column for each");
        column.typed::<T>().write_batch(values, defined, repeated)?;
        column.close()
    }
}
