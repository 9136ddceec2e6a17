//! `grade --review`: the server, and settling reviews in a browser.

use crate::common::browser::{LAPTOP, drive, passes_axe_at};
use crate::common::{Folder, SOLVER, zipped};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

const GRADE: &str = "grade class --assignment a.toml --gradebook g.csv --out out";
const BEYOND_REPAIR: &str =
    "fn solve(n, from, to, via) { for disk in 0..n { move_disk(from, to); } }";
/// One pixel.
const PICTURE: &[u8] = b"GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

/// Ada's work is right, and that of Ben, Cy and Di is in review.
fn class() -> Folder {
    let folder = Folder::new();
    let page = b"<script>document.title = 'ran'</script>";
    folder
        .write("a.toml", "title = 'HW'\n[[part]]\nname = 'Tower'\npoints = 10")
        .write("g.csv", "Student,ID,SIS Login ID,HW (1)\nPoints Possible,,,10\nAda,1,ada,\nBen,2,ben,\nCy,3,cy,\nDi,4,di,\nEd,5,ed,\n")
        .write("class/ada.rhai", SOLVER)
        .write("class/ben.rhai", BEYOND_REPAIR)
        .write("class/cy.zip", zipped(&[("photo.gif", PICTURE), ("page.html", page)]))
        .write("class/di.pdf", "%PDF-1.7");
    folder
}

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(folder: &Folder) -> Self {
        let mut command = folder.command(&format!("{GRADE} --review"));
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stderr.as_mut().unwrap())
            .lines()
            .map_while(Result::ok);
        let mut addresses = lines.filter_map(|line| Some(line[line.find("http://")?..].to_owned()));
        let address = addresses.next().expect("it prints its address");
        Self { child, address }
    }

    /// Of a student's work, as the page now shows it.
    fn version(&self, student: &str) -> String {
        let page = request(&self.address, "", None);
        let start = format!("data-student=\"{student}\" data-version=\"");
        page.split_once(&start).unwrap().1[..8].to_owned()
    }

    fn save(&self, student: &str, old: [&str; 2], new: [&str; 2]) -> Value {
        self.save_version(student, &self.version(student), old, new)
    }

    /// Gives the refusal, if there is one.
    fn save_version(&self, student: &str, version: &str, old: [&str; 2], new: [&str; 2]) -> Value {
        let [old, new] =
            [old, new].map(|[score, comment]| json!({"score": score, "comment": comment}));
        let entry = json!({"student": student, "part": "Tower", "version": version, "old": old, "new": new});
        let answer = request(
            &format!("{}entries", self.address),
            "",
            Some(&entry.to_string()),
        );
        serde_json::from_str::<Value>(answer.split_once("\r\n\r\n").unwrap().1).unwrap()["refusal"]
            .clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The whole answer, with its headers.
fn request(address: &str, headers: &str, body: Option<&str>) -> String {
    let (host, path) = address
        .trim_start_matches("http://")
        .split_once('/')
        .unwrap();
    let mut stream = std::net::TcpStream::connect(host).unwrap();
    let (method, body) = body.map_or(("GET", ""), |body| ("POST", body));
    let length = body.len();
    write!(stream, "{method} /{path} HTTP/1.0\r\n{headers}Host: {host}\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer).into_owned()
}

#[test]
fn only_the_secret_address_is_served_and_only_to_this_site() {
    let folder = class();
    let server = Server::start(&folder);
    let status = |address: &str, headers, body| request(address, headers, body)[9..12].to_owned();
    let (origin, _) = server
        .address
        .trim_end_matches('/')
        .rsplit_once('/')
        .unwrap();
    assert!(origin.starts_with("http://127.0.0.1:"));
    assert_eq!(status(&server.address, "", None), "200");
    assert_eq!(status(&format!("{origin}/"), "", None), "403");
    assert_eq!(
        status(&format!("{}../a.toml", server.address), "", None),
        "403"
    );
    let entries = format!("{}entries", server.address);
    assert_eq!(status(&entries, "", Some("{")), "400");
    for foreign in [
        "Host: other.example\r\n",
        "Origin: http://other.example\r\n",
        "Sec-Fetch-Site: cross-site\r\n",
    ] {
        assert_eq!(status(&entries, foreign, Some("{")), "403");
        assert_eq!(status(&server.address, foreign, None), "403");
    }
}

#[test]
fn work_comes_from_another_origin_and_a_web_page_only_as_a_download() {
    let folder = class();
    let server = Server::start(&folder);
    let page = request(&server.address, "", None).replace("&#x2f;", "/");
    let link = page
        .split('"')
        .find(|text| text.ends_with("/page.html"))
        .unwrap();
    let origin = |address: &str| address.split('/').nth(2).unwrap().to_owned();
    assert_ne!(origin(link), origin(&server.address));
    let answer = request(link, "", None);
    for wanted in [
        "application/octet-stream",
        "attachment",
        "nosniff",
        "sandbox",
        "<script>",
    ] {
        assert!(answer.contains(wanted), "{answer}");
    }
    assert!(request(&link.replace("page.html", "photo.gif"), "", None).contains(" 403 "));
}

#[test]
fn rows_that_are_edited_by_hand_meanwhile_are_not_lost() {
    let folder = class();
    let server = Server::start(&folder);
    let version = server.version("ben");
    folder.write(
        "out/overrides.csv",
        "student;score;note\nben;3;ask him\ndi;2,5;\n",
    );
    let refusal = server.save_version("ben", &version, ["", ""], ["6", ""]);
    assert!(
        refusal
            .as_str()
            .unwrap()
            .contains("now has the score \"3\""),
        "{refusal}"
    );
    assert_eq!(
        server.save("ben", ["3", ""], ["6", "-4: no recursion"]),
        Value::Null
    );
    let rows = folder.read("out/overrides.csv");
    assert!(
        rows.contains("ben;6;ask him;") && rows.contains("di;2,5;"),
        "{rows}"
    );
    assert!(
        folder
            .read("out/feedback/ben.txt")
            .contains("From your teacher: -4: no recursion")
    );

    assert_eq!(
        server.save("ben", ["6", "-4: no recursion"], ["", ""]),
        Value::Null
    );
    assert!(folder.read("out/marks.csv").contains("ben,review"));
}

#[test]
fn a_score_is_for_the_work_that_the_page_showed() {
    let folder = class();
    let server = Server::start(&folder);
    assert_eq!(server.save("ben", ["", ""], ["6", ""]), Value::Null);
    let version = server.version("di");
    folder
        .write("class/di.pdf", "%PDF-1.7 again")
        .run(GRADE)
        .exits(0);
    let refusal = server.save_version("di", &version, ["", ""], ["6", ""]);
    assert!(
        refusal.as_str().unwrap().contains("has changed"),
        "{refusal}"
    );
    folder.write("class/ben.rhai", format!("{BEYOND_REPAIR} // again"));
    assert!(request(&server.address, "", None).contains("The old score was 6"));
    assert_eq!(server.save("ben", ["6", ""], ["6", ""]), Value::Null);
    assert!(folder.read("out/marks.csv").contains("ben,marked,6"));
}

#[test]
fn a_save_changes_only_the_row_and_the_cells_that_it_is_for() {
    let folder = class();
    let server = Server::start(&folder);
    let version = server.version("ben");
    let rows = "student,score,comment,reason\nben,,,\ncy,9,\"one\r\ntwo\",my note\ncy,,Nice,\n";
    folder.write("out/overrides.csv", rows);
    folder.write(
        "out/marks.csv",
        folder
            .read("out/marks.csv")
            .replace("ben,review,", "ben,review,3"),
    );
    assert_eq!(
        server.save_version("ben", &version, ["", ""], ["3", ""]),
        Value::Null
    );
    assert_eq!(
        server.save("cy", ["9", "one  two"], ["8", "one  two"]),
        Value::Null
    );
    let rows = folder.read("out/overrides.csv");
    assert!(
        rows.contains("cy,8,\"one\r\ntwo\",my note [") && rows.contains("\nben,3,"),
        "{rows}"
    );
}

#[test]
fn a_score_goes_back_to_review_when_the_points_change() {
    let folder = class();
    let server = Server::start(&folder);
    assert_eq!(server.save("ben", ["", ""], ["6", ""]), Value::Null);
    folder.write("a.toml", folder.read("a.toml").replace("10", "20"));
    assert!(request(&server.address, "", None).contains("The old score was 6 of 10"));
    assert_eq!(server.save("ben", ["6", ""], ["6", ""]), Value::Null);
    assert!(folder.read("out/marks.csv").contains("ben,marked,6,20"));
}

#[test]
fn a_page_that_cannot_be_renewed_says_why() {
    let folder = class();
    let server = Server::start(&folder);
    folder.write("out/overrides.csv", "name,mark\nben,3\n");
    assert!(request(&server.address, "", None).contains("could not be renewed"));
    assert!(
        server
            .save("ben", ["", ""], ["6", ""])
            .as_str()
            .unwrap()
            .starts_with("Not saved")
    );
    assert_eq!(folder.read("out/overrides.csv"), "name,mark\nben,3\n");
}

#[test]
fn ctrl_c_ends_it_with_success() {
    let folder = class();
    let mut server = Server::start(&folder);
    let process = rustix::process::Pid::from_child(&server.child);
    rustix::process::kill_process(process, rustix::process::Signal::INT).unwrap();
    assert!(server.child.wait().unwrap().success());
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_reviews_are_settled_with_the_keyboard_and_outlive_the_server() {
    let folder = class();
    let server = Server::start(&folder);
    let script = "const { keyboard } = page;
        const current = () => page.evaluate(() => document.activeElement.closest('details')?.dataset.student);
        const enter = async (text, awaited) => {
          await keyboard.type(text);
          await keyboard.press('Enter');
          await page.getByText(awaited).waitFor();
        };
        const found = { first: await current(), reason: await page.locator('[open] .review').innerText() };
        await enter('11', 'Not saved: the score 11 is above the 10 points');
        found.refusedAt = await current();
        await keyboard.press('Backspace');
        await keyboard.press('Tab');
        await enter('Use <b>recursion</b>', 'Saved for Ben. 2 reviews');
        found.second = await current();
        await page.waitForFunction(() => document.querySelector('[open] img').naturalWidth === 1);
        await keyboard.press('n');
        found.third = await current();
        await page.locator('[open] iframe[src$=\"di.pdf\"]').waitFor();
        await keyboard.press('p');
        found.offered = await page.locator('#comments option').evaluateAll((all) => all.map((one) => one.value));
        await enter('7,5', 'Saved for Cy. 1 review');
        // Not by clicks, which can go astray while the PDF above is being laid out.
        await page.locator('[data-student=Ed] > summary').press('Enter');
        await page.locator('[data-student=Ed] [name=score]').focus();
        await enter('2', 'Saved for Ed.');
        await page.getByText('4 graded (3 by you), 0 missing, 1 to review').waitFor();
        return found;";
    let found = drive(&folder, &server.address, LAPTOP, script);
    drop(server);
    let wanted = json!({
        "first": "ben",
        "reason": "To review: ben.rhai fails, and no small edit mends it. The suggested score is 0.28.",
        "refusedAt": "ben",
        "second": "cy",
        "third": "di",
        "offered": ["Use <b>recursion</b>"],
    });
    assert_eq!(found, wanted);
    let is_all_there = || {
        let gradebook = folder.read("out/gradebook.csv");
        assert!(
            gradebook.ends_with("Ada,1,ada,10\r\nBen,2,ben,1\r\nCy,3,cy,7.5\r\nEd,5,ed,2\r\n"),
            "{gradebook}"
        );
        let feedback = folder.read("out/feedback/ben.txt");
        assert!(feedback.starts_with("1 of 10") && feedback.contains("Use <b>recursion</b>"));
    };
    is_all_there();
    folder.run(GRADE).exits(0);
    is_all_there();
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_draft_outlives_another_save_and_a_lost_server() {
    let folder = class();
    let server = Server::start(&folder);
    passes_axe_at(&folder, &server.address);
    let script = format!(
        "await page.keyboard.type('4n');
        await page.keyboard.type('5');
        await page.keyboard.press('Enter');
        await page.getByText('Saved for Cy.').waitFor();
        process.kill({}, 'SIGKILL');
        await page.keyboard.type('6');
        await page.keyboard.press('Enter');
        await page.getByText('This was not saved.').waitFor();
        return Promise.all(['ben', 'di'].map((name) => page.inputValue(`[data-student=${{name}}] [name=score]`)));",
        server.child.id()
    );
    assert_eq!(
        drive(&folder, &server.address, LAPTOP, &script),
        json!(["4", "6"])
    );
    folder.run(GRADE).says("(1 by you), 1 missing, 2 to review");
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_draft_does_not_replace_what_was_not_seen_and_a_whole_has_a_score() {
    let folder = class();
    let second_part = "\n[[part]]\nname = 'Again'\npoints = 10";
    folder.write("a.toml", folder.read("a.toml") + second_part);
    let server = Server::start(&folder);
    let script = "const save = async (field, awaited) => (await field.press('Enter'), page.getByText(awaited).waitFor());
        const fields = page.locator('[data-student=ben] [name=score]');
        await fields.first().fill('4');
        fs.writeFileSync('out/overrides.csv', 'student,part,score\\nben,Tower,2\\n');
        await fields.nth(1).fill('5');
        await save(fields.nth(1), 'Saved for Ben');
        await page.locator('[data-student=ben] summary').click();
        await save(fields.first(), 'now has the score \"2\"');
        await save(fields.first(), '9/20');
        await fields.last().fill('15');
        await save(fields.last(), '15/20');
        await page.evaluate(() => scrollTo(0, 1e6));
        await page.reload();
        await page.waitForTimeout(300);
        const { y } = await page.locator(':focus').boundingBox();
        return y > 0 && y < 650;";
    assert_eq!(drive(&folder, &server.address, LAPTOP, script), json!(true));
    assert!(folder.read("out/marks.csv").contains("ben,marked,15,20"));
}
