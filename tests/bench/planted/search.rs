// A word index over made-up pages, for the causes experiment. The compiler inlines what it likes.
// ../plant.awk explains the markers. Rust has no preprocessor, so only what that prints is built.
use std::collections::BTreeMap;
use std::fmt::Write;

// #if PLANT == 1 // planted 1 smaller-constant: slot
const BUCKETS: usize = 32;
// #else
const BUCKETS: usize = 1024;
// #endif

struct Entry {
    word: String,
    pages: Vec<u32>,
}

struct Index {
    buckets: Vec<Vec<Entry>>,
}

fn hash(word: &str) -> usize {
    let mut state: usize = 5381;
    for byte in word.bytes() {
        // #if PLANT == 2 // planted 2 weak-hash: hash
        state = state.wrapping_add(byte as usize);
        // #else
        state = state.wrapping_mul(33) ^ byte as usize;
        // #endif
    }
    state
}

fn slot(word: &str) -> usize {
    let full = hash(word); // decoy
    full % BUCKETS
}

fn is_letter(byte: u8) -> bool {
    // #if PLANT == 3 // planted 3 slower-leaf: is_letter
    let is_lowercase = b"abcdefghijklmnopqrstuvwxyz".contains(&byte);
    // #else
    let is_lowercase = byte.is_ascii_lowercase();
    // #endif
    is_lowercase || byte == b'_'
}

fn next_word<'a>(text: &'a str, at: &mut usize) -> Option<&'a str> {
    let bytes = text.as_bytes();
    while *at < bytes.len() && !is_letter(bytes[*at]) {
        *at += 1;
    }
    let start = *at;
    while *at < bytes.len() && is_letter(bytes[*at]) {
        *at += 1; // decoy
    }
    (start < *at).then(|| &text[start..*at])
}

// #if PLANT == 4 // planted 4 new-helper: normalised add_page
fn normalised(word: &str) -> String {
    word.trim().to_lowercase()
}
// #endif

impl Index {
    fn add_word(&mut self, word: &str, page: u32) {
        let bucket = &mut self.buckets[slot(word)]; // decoy
        let entry = match bucket.iter_mut().find(|entry| entry.word == word) {
            Some(entry) => entry,
            None => {
                let (word, pages) = (word.to_owned(), vec![page]);
                return bucket.push(Entry { word, pages });
            }
        };
        // #if PLANT == 5 // planted 5 exact-growth: add_word
        entry.pages.reserve_exact(1);
        // #endif
        if entry.pages.last() != Some(&page) {
            entry.pages.push(page);
        }
    }

    fn add_page(&mut self, text: &str, page: u32) {
        let mut at = 0;
        while let Some(word) = next_word(text, &mut at) {
            // #if PLANT == 4
            self.add_word(&normalised(word), page);
            // #else
            self.add_word(word, page);
            // #endif
        }
    }

    fn pages(&self, word: &str) -> &[u32] {
        let bucket = &self.buckets[slot(word)];
        let found = bucket.iter().find(|entry| entry.word == word); // decoy
        found.map_or(&[], |entry| &entry.pages)
    }
}

fn common_pages(left: &[u32], right: &[u32]) -> Vec<u32> {
    let mut common = Vec::new();
    for page in left {
        // #if PLANT == 6 // planted 6 linear-search: common_pages
        let is_common = right.iter().any(|other| other == page);
        // #else
        let is_common = right.binary_search(page).is_ok();
        // #endif
        if is_common {
            common.push(*page);
        }
    }
    common
}

fn rank(index: &Index, query: &str) -> BTreeMap<u32, usize> {
    let mut scores = BTreeMap::new();
    let (first, second) = query.split_once(' ').unwrap_or((query, query)); // decoy
    let (left, right) = (index.pages(first), index.pages(second));
    for page in common_pages(left, right) {
        // #if PLANT == 7 || PLANT == 10 // planted 7 added-clone: rank
        scores = scores.clone();
        // #endif
        *scores.entry(page / 16).or_insert(0) += 1;
    }
    scores
}

fn render(scores: &BTreeMap<u32, usize>, out: &mut String) {
    for (chapter, score) in scores {
        // #if PLANT == 8 || PLANT == 10 // planted 8 temporary-strings: render
        *out += &[chapter.to_string(), score.to_string()].join(":");
        // #else
        let _ = write!(out, "{chapter}:{score}");
        // #endif
        out.push(' ');
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut sum: u32 = 0;
    for byte in bytes {
        sum = sum.rotate_left(5) ^ u32::from(*byte); // decoy
    }
    sum
}

// Small numbers come up most often, so that a few words are on nearly every page.
fn made_up_text(seed: &mut u32, words: usize, vocabulary: u32) -> String {
    let mut text = String::new();
    for _ in 0..words {
        *seed = seed.wrapping_mul(1664525).wrapping_add(1013904223); // decoy
        let mut number = 700 + (*seed >> 8) % (1 + vocabulary / (1 + (*seed >> 26)));
        while number > 0 {
            text.push(char::from(b'a' + (number % 26) as u8));
            number /= 26; // decoy
        }
        text.push(' ');
    }
    text
}

// planted 10 two-at-once: rank render
fn main() {
    let mut seed = 1;
    let mut index = Index {
        buckets: (0..BUCKETS).map(|_| Vec::new()).collect(),
    };
    for page in 0..300 {
        let text = made_up_text(&mut seed, 50, 900); // decoy
        index.add_page(&text, page);
    }
    let mut out = String::new();
    let mut check = 0;
    for _ in 0..100 {
        let query = made_up_text(&mut seed, 2, 100);
        let start = out.len();
        render(&rank(&index, query.trim_end()), &mut out);
        // #if PLANT == 9 // planted 9 larger-argument: main
        check ^= checksum(out.as_bytes());
        // #else
        check ^= checksum(&out.as_bytes()[start..]);
        // #endif
    }
    println!("{check}");
}
