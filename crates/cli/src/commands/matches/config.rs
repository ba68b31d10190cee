//! A tournament in a TOML file. Its keys are the flags' names, and are read by the flags' parsers.

use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Command, FromArgMatches};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::settings::Settings;
use crate::engines::Entry;
use crate::failure::{Failure, Outcome};
use crate::files;

/// Where in the text something is wrong, and what.
type Fault = (usize, String);

/// Paths in the file count from its folder, and its engines run there.
pub(super) fn read(path: &Path) -> Outcome<Settings> {
    let text = files::read_lines(path)?.join("\n");
    let mut settings = parse(&text).map_err(|(at, cause)| {
        let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
        Failure::bad_file(path, format_args!("line {line}: {cause}"))
    })?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let Settings { engines, openings, output, log, report, .. } = &mut settings;
    let folders = engines.iter_mut().map(|entry| &mut entry.base);
    for path in [openings, output, log, report].into_iter().flatten().chain(folders) {
        *path = folder.join(&path);
    }
    Ok(settings)
}

fn parse(text: &str) -> Result<Settings, Fault> {
    let syntax = |error: toml::de::Error| {
        (error.span().map_or(0, |span| span.start), error.message().into())
    };
    let mut flags = vec![];
    let mut engines = vec![];
    for (key, value) in DeTable::parse(text).map_err(syntax)?.get_ref() {
        let at = key.span().start;
        if ["engine", "engines"].contains(&&**key.get_ref()) {
            let list = value
                .get_ref()
                .as_array()
                .ok_or((at, "write each engine under [[engine]]".into()))?;
            engines.extend(list.iter().map(entry).collect::<Result<Vec<_>, _>>()?);
            continue;
        }
        for (name, text) in assignments(key.get_ref(), value)? {
            let flag = match (name.strip_prefix("option."), name.replace('_', "-"), &text[..]) {
                (Some(option), ..) => format!("--option={option}={text}"),
                (_, name, "false") if name == "gauntlet" => continue,
                (_, name, "true") if name == "gauntlet" => "--gauntlet".into(),
                (_, name, _) => format!("--{name}={text}"),
            };
            flags.push(flag);
            // Trying the flags as they grow tells which line a fault is on.
            from_flags(&flags).map_err(|error| (at, format!("{name}: {}", cause(&error))))?;
        }
    }
    let mut settings = from_flags(&flags).map_err(|error| (0, cause(&error)))?;
    settings.engines = engines;
    Ok(settings)
}

fn entry(value: &Spanned<DeValue>) -> Result<Entry, Fault> {
    let command = match value.get_ref().as_table() {
        Some(table) => {
            table.get("command").ok_or((value.span().start, "the engine has no command".into()))?
        }
        None => value,
    };
    let text = command.get_ref().as_str().ok_or("a command is text in quotes".into());
    let mut entry = text.and_then(Entry::parse).map_err(|cause| (command.span().start, cause))?;
    for (key, value) in value
        .get_ref()
        .as_table()
        .into_iter()
        .flatten()
        .filter(|(key, _)| key.get_ref() != "command")
    {
        for (name, text) in assignments(key.get_ref(), value)? {
            entry.set(&name, &text).map_err(|cause| (key.span().start, cause))?;
        }
    }
    Ok(entry)
}

/// A key's value as it would be typed; for the table of options, each option's.
fn assignments(key: &str, value: &Spanned<DeValue>) -> Result<Vec<(String, String)>, Fault> {
    const MAX_OPTIONS: usize = 256;
    let wrong = |cause: &str| (value.span().start, format!("{key}: {cause}"));
    let typed = |value: &Spanned<DeValue>| match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.to_string()),
        DeValue::Boolean(truth) => Ok(truth.to_string()),
        _ => Err(wrong("give text or a number")),
    };
    match value.get_ref() {
        DeValue::Table(options) if ["option", "options"].contains(&key) => {
            if options.len() > MAX_OPTIONS {
                return Err(wrong(&format!("more than {MAX_OPTIONS} options")));
            }
            options
                .iter()
                .map(|(name, value)| Ok((format!("option.{}", name.get_ref()), typed(value)?)))
                .collect()
        }
        DeValue::Array(list) => {
            Ok(vec![(key.into(), list.iter().map(typed).collect::<Result<Vec<_>, _>>()?.join(","))])
        }
        _ => Ok(vec![(key.into(), typed(value)?)]),
    }
}

fn from_flags(flags: &[String]) -> Result<Settings, clap::Error> {
    let command =
        Settings::augment_args(Command::new("match").no_binary_name(true).disable_help_flag(true));
    Settings::from_arg_matches(&command.try_get_matches_from(flags)?)
}

fn cause(error: &clap::Error) -> String {
    match (error.kind(), error.get(ContextKind::SuggestedArg)) {
        (ErrorKind::UnknownArgument, Some(similar)) => {
            format!(
                "unknown setting; did you mean {}?",
                similar.to_string().trim_start_matches('-')
            )
        }
        (ErrorKind::UnknownArgument, None) => "unknown setting".into(),
        (kind, _) => std::error::Error::source(error).map_or(kind.to_string(), ToString::to_string),
    }
}
