//! Test results as JUnit XML, with a suite for each file.

use std::io::{self, Write};

use modstead_runtime::TestResult;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

/// XML cannot hold most control characters, even escaped.
fn legal(text: &str) -> String {
    text.replace(|c: char| (c.is_control() && !"\n\t".contains(c)) || "\u{fffe}\u{ffff}".contains(c), "\u{fffd}")
}

fn totals(results: &[TestResult]) -> Vec<(&'static str, String)> {
    let failures = results.iter().filter(|result| !result.errors.is_empty()).count();
    let seconds: f64 = results.iter().map(|result| result.time.as_secs_f64()).sum();
    vec![("tests", results.len().to_string()), ("failures", failures.to_string()), ("time", format!("{seconds:.3}"))]
}

fn element<W: Write>(
    writer: &mut Writer<W>,
    name: &str,
    attributes: &[(&str, String)],
    inner: impl FnOnce(&mut Writer<W>) -> io::Result<()>,
) -> io::Result<()> {
    let attributes: Vec<_> = attributes.iter().map(|(key, value)| (*key, legal(value))).collect();
    let element =
        writer.create_element(name).with_attributes(attributes.iter().map(|(key, value)| (*key, value.as_str())));
    element.write_inner_content(inner).map(drop)
}

fn text<W: Write>(words: String) -> impl FnOnce(&mut Writer<W>) -> io::Result<()> {
    move |writer| writer.write_event(Event::Text(BytesText::new(&legal(&words))))
}

fn case<W: Write>(writer: &mut Writer<W>, result: &TestResult) -> io::Result<()> {
    let TestResult { file, name, errors, prints, time } = result;
    let (name, time) = (if name.is_empty() { file } else { name }, format!("{:.3}", time.as_secs_f64()));
    element(writer, "testcase", &[("classname", file.clone()), ("name", name.clone()), ("time", time)], |writer| {
        if let Some(first) = errors.first() {
            let reports: Vec<_> = errors.iter().map(ToString::to_string).collect();
            element(writer, "failure", &[("message", first.message().into())], text(reports.join("\n\n")))?;
        }
        if prints.is_empty() { Ok(()) } else { element(writer, "system-out", &[], text(prints.join("\n"))) }
    })
}

pub fn write(file: impl Write, results: &[TestResult]) -> io::Result<()> {
    let mut writer = Writer::new_with_indent(io::BufWriter::new(file), ' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    element(&mut writer, "testsuites", &totals(results), |writer| {
        results.chunk_by(|one, other| one.file == other.file).try_for_each(|suite| {
            let attributes = [vec![("name", suite[0].file.clone())], totals(suite)].concat();
            element(writer, "testsuite", &attributes, |writer| suite.iter().try_for_each(|result| case(writer, result)))
        })
    })?;
    writer.into_inner().flush()
}
