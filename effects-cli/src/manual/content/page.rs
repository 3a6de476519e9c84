//! A manual, and its pages.

use super::address::Address;
use super::blocks::Block;
use super::text::Text;

pub struct Manual {
    pub menus: Vec<Menu>,
    /// One of them is `index`. The search page is added to them.
    pub pages: Vec<Page>,
}

/// Some links that every page has.
pub struct Menu {
    /// May be empty.
    pub title: &'static str,
    pub links: Vec<Text>,
}

pub struct Page {
    pub address: Address,
    pub title: String,
    /// "Building", above the title. It may be empty, and may link to the list of all buildings.
    pub sort: Text,
    /// Other names by which a search finds it, such as the one that rules use.
    pub other_names: Vec<String>,
    pub blocks: Vec<Block>,
}

impl Page {
    pub fn new(address: Address, title: impl Into<String>) -> Self {
        Self { address, title: title.into(), sort: Text::default(), other_names: Vec::new(), blocks: Vec::new() }
    }

    /// An empty block is left out.
    pub fn add(&mut self, mut block: Block) {
        if !block.is_empty() {
            // A link from a rule to the page that it is on would lead nowhere.
            if let Block::Rules(lines) = &mut block {
                for line in lines {
                    line.text = std::mem::take(&mut line.text).without_links_to(&self.address);
                }
            }
            self.blocks.push(block);
        }
    }

    /// Adds a heading and the blocks under it, unless all of them are empty.
    pub fn section(&mut self, heading: impl Into<Text>, blocks: impl IntoIterator<Item = Block>) {
        let blocks: Vec<_> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        if !blocks.is_empty() {
            self.blocks.push(Block::Heading(heading.into()));
            for block in blocks {
                self.add(block);
            }
        }
    }
}
