//! The same drawing in pixels.

use resvg::{tiny_skia, usvg};

use crate::{Diagram, Style};

/// The most pixels on either side of a picture.
pub const MAX_PIXELS: u32 = 8192;

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw: {0}")]
pub struct CannotDraw(String);

impl Diagram {
    /// A PNG file, so many pixels wide; by default 80 for each point.
    pub fn to_png(&self, style: Style, width: Option<u32>) -> Result<Vec<u8>, CannotDraw> {
        let failed = |cause: &dyn std::fmt::Display| CannotDraw(cause.to_string());
        let svg = self.to_svg(style);
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().into());
        // Looking for fonts is slow, and the built-in one lacks only the scripts of Asia.
        if svg.contains(|c| c >= '\u{2e80}' || ('\u{900}'..'\u{1e00}').contains(&c)) {
            fonts.load_system_fonts();
        }
        let options = usvg::Options { fontdb: fonts.into(), ..Default::default() };
        let tree = usvg::Tree::from_str(&svg, &options).map_err(|cause| failed(&cause))?;
        let scale = width.map_or(2.0, |width| width as f32 / tree.size().width());
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
        let pixels =
            (width.max(height) <= MAX_PIXELS).then(|| tiny_skia::Pixmap::new(width, height));
        let mut pixels = pixels.flatten().ok_or_else(|| {
            failed(&format_args!("each side must be from 1 to {MAX_PIXELS} pixels"))
        })?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.encode_png().map_err(|cause| failed(&cause))
    }
}
