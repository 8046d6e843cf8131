//! Small pictures, as real PNG files.

use nuif_document::ImageAsset;
use nuif_property::prelude::*;

/// NUIF's name for a PNG with eight bits in each of four channels.
pub(super) const PROFILE: &str = "nuif-png-rgba8-0";
const USUAL_SIDE: u32 = 16;
const LONGEST_SIDE: u32 = 256;

pub(super) struct Picture {
    width: u32,
    height: u32,
    /// Decides the pixels. With 0 they are all transparent.
    pattern: u8,
}

impl Picture {
    pub(super) fn draw(src: &mut Source) -> Self {
        let mut side = || {
            let longest = [USUAL_SIDE, LONGEST_SIDE][src.weighted_branch(&[7, 1])];
            ints(1..=longest).generate(src)
        };
        Self { width: side(), height: side(), pattern: u8::generate(src) }
    }

    /// A picture for an image that was described without one, and may be far too large to make.
    pub(super) fn standing_for(image: &ImageAsset) -> Self {
        let side = |side: u32| (side - 1) % USUAL_SIDE + 1;
        Self { width: side(image.width), height: side(image.height), pattern: 0 }
    }

    pub(super) fn asset(&self) -> ImageAsset {
        ImageAsset::new(self.width, self.height, PROFILE)
    }

    /// It is not compressed, so that the bytes do not depend on the version of a compressor.
    pub(super) fn png(&self) -> Vec<u8> {
        let channel = |index: u32| self.pattern.wrapping_mul((index % 251 + 1) as u8);
        let pixels = Vec::from_iter((0..self.width * self.height * 4).map(channel));
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::NoCompression);
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        written.expect("the pixels fill the picture");
        file
    }
}
