//! As much of HTTP as the table needs: one small request on each connection.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MOST_BYTES: usize = 1 << 16;
const PATIENCE: Duration = Duration::from_secs(10);
/// The page has its own scripts and styles, talks only to the table, and may not be framed.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src 'self'; \
    connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

pub(super) struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub(super) struct Response {
    pub status: &'static str,
    pub kind: &'static str,
    pub body: String,
}

impl Request {
    pub fn read(stream: &mut TcpStream) -> Result<Self, Response> {
        let (mut bytes, deadline) = (Vec::new(), Instant::now() + PATIENCE);
        loop {
            if let Some(request) = Self::parse(&bytes)? {
                return Ok(request);
            }
            let (mut chunk, left) = ([0; 4096], deadline.saturating_duration_since(Instant::now()));
            match stream.set_read_timeout(Some(left)).and_then(|()| stream.read(&mut chunk)) {
                Ok(length @ 1..) => bytes.extend(&chunk[..length]),
                _ => return Err(Response::bad("the request was cut short")),
            }
        }
    }

    /// `None` while there is more to come.
    fn parse(bytes: &[u8]) -> Result<Option<Self>, Response> {
        let too_large = || Response::error("413 Content Too Large", &format!("a request may have {MOST_BYTES} bytes"));
        let mut headers = [httparse::EMPTY_HEADER; 96];
        let mut head = httparse::Request::new(&mut headers);
        let start = match head.parse(bytes).map_err(|cause| Response::bad(&format!("this is not HTTP: {cause}")))? {
            httparse::Status::Complete(start) => start,
            httparse::Status::Partial => return if bytes.len() > MOST_BYTES { Err(too_large()) } else { Ok(None) },
        };
        let header =
            |it: &httparse::Header| (it.name.to_lowercase(), String::from_utf8_lossy(it.value).trim().to_lowercase());
        let mut request = Self {
            method: head.method.unwrap_or_default().into(),
            path: head.path.unwrap_or_default().split('?').next().unwrap_or_default().into(),
            headers: head.headers.iter().map(header).collect(),
            body: Vec::new(),
        };
        let length = request.header("content-length").next().unwrap_or("0").parse::<usize>();
        let length = length.map_err(|_| Response::bad("Content-Length is no number"))?;
        if length > MOST_BYTES {
            return Err(too_large());
        }
        let Some(body) = bytes.get(start..start + length) else { return Ok(None) };
        request.body = body.into();
        Ok(Some(request))
    }

    /// Its values, in lower case.
    pub fn header(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

impl Response {
    pub fn ok(kind: &'static str, body: String) -> Self {
        Self { status: "200 OK", kind, body }
    }

    pub fn error(status: &'static str, cause: &str) -> Self {
        Self { status, kind: "application/json", body: serde_json::json!({ "error": cause }).to_string() }
    }

    pub fn bad(cause: &str) -> Self {
        Self::error("400 Bad Request", cause)
    }

    pub fn send(&self, stream: &mut TcpStream) -> io::Result<()> {
        let Self { status, kind, body } = self;
        let text = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\n\
             Content-Security-Policy: {POLICY}\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\n\
             Connection: close\r\n\r\n{body}",
            body.len()
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(text.as_bytes())?;
        // Closing with some of the request unread would reset the connection, and lose the answer.
        stream.shutdown(Shutdown::Write)?;
        stream.set_read_timeout(Some(Duration::from_secs(1)))?;
        io::copy(&mut stream.take(1 << 24), &mut io::sink()).map(|_| ())
    }
}
