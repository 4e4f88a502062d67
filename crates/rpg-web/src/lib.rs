//! What the page's workers call: lines and clicks in, plain data out. The TypeScript types are made from these.

mod adventure;
mod desk;
mod files;
mod js;
mod made;
mod maze;
mod start;
