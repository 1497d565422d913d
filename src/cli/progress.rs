//! The bar that long work shows on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// `template` is as indicatif has them. The bar is hidden unless stderr is a terminal.
pub fn bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    let bar = ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}
