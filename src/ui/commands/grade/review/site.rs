//! A server on the loopback address, and which requests it takes.

use anyhow::{Result, anyhow};
use std::io::Cursor;
use tiny_http::{Header, Request, Response, Server};

pub type Answer = Response<Cursor<Vec<u8>>>;

pub struct Site {
    pub server: Server,
    /// As in `http://127.0.0.1:4711`.
    pub origin: String,
}

/// Who may ask, as the header `Sec-Fetch-Site` tells it.
#[derive(Clone, Copy, PartialEq)]
pub enum Askers {
    ItsOwnPages,
    /// Those on another port of the same address too.
    ItsNeighbours,
}

impl Site {
    pub fn open() -> Result<Self> {
        let server = Server::http("127.0.0.1:0")
            .map_err(|error| anyhow!("cannot serve the class page: {error}"))?;
        Ok(Self {
            origin: format!("http://{}", server.server_addr()),
            server,
        })
    }

    pub fn admits(&self, request: &Request, askers: Askers) -> bool {
        let header = |name: &'static str| {
            let found = request
                .headers()
                .iter()
                .find(|header| header.field.equiv(name));
            found.map(|header| header.value.as_str())
        };
        admits(
            &self.origin,
            askers,
            ["Host", "Origin", "Sec-Fetch-Site"].map(header),
        )
    }
}

/// Another site may point a name of its own at the loopback address, so the host must be ours too.
fn admits(own: &str, askers: Askers, [host, origin, site]: [Option<&str>; 3]) -> bool {
    let is_from_here = match site {
        None | Some("none" | "same-origin") => true,
        Some("same-site") => askers == Askers::ItsNeighbours,
        Some(_) => false,
    };
    is_from_here && host == own.strip_prefix("http://") && origin.is_none_or(|origin| origin == own)
}

/// 128 random bits.
pub fn new_secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| anyhow!("cannot make a secret for the address: {error}"))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// No browser keeps it, guesses another type for it, or tells other sites its address.
pub fn answer(status: u16, media_type: &str, body: impl Into<Vec<u8>>) -> Answer {
    Response::from_data(body)
        .with_status_code(status)
        .with_header(header("Content-Type", media_type))
        .with_header(header("Cache-Control", "no-store"))
        .with_header(header("X-Content-Type-Options", "nosniff"))
        .with_header(header("Referrer-Policy", "same-origin"))
}

pub fn in_words(status: u16, text: &str) -> Answer {
    answer(status, "text/plain; charset=utf-8", text)
}

pub fn refusal() -> Answer {
    in_words(
        403,
        "Open the address that hanoi grade printed in its terminal.",
    )
}

pub fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our own headers are ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_its_own_pages_and_the_address_bar_are_admitted() {
        let (own, host) = ("http://127.0.0.1:1", Some("127.0.0.1:1"));
        let is_admitted = |headers| admits(own, Askers::ItsOwnPages, headers);
        assert!(is_admitted([host, None, Some("none")]));
        assert!(is_admitted([host, Some(own), Some("same-origin")]));
        for headers in [
            [Some("other.example:1"), None, None],
            [None, None, None],
            [host, Some("http://127.0.0.1:2"), None],
            [host, Some("null"), None],
            [host, None, Some("same-site")],
            [host, None, Some("cross-site")],
        ] {
            assert!(!is_admitted(headers), "{headers:?}");
        }
        assert!(admits(
            own,
            Askers::ItsNeighbours,
            [host, None, Some("same-site")]
        ));
    }
}
