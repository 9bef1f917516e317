//! Pictures decode to the pixels that went in.

use std::io::{self, Cursor};
use std::time::Duration;

use gridwright_picture::color::Color;
use gridwright_picture::{Animation, Picture, Size, write_png};

fn reds(count: usize) -> Vec<Color> {
    (0..count).map(|red| [red as u8, 1, 2]).collect()
}

fn decode_png(bytes: Vec<u8>) -> Picture {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut rgb).unwrap();
    Picture::new(info.width as usize, info.height as usize, rgb.into_iter().step_by(3).collect())
}

/// The zlib stream of a PNG, whose checksum the `png` crate does not test.
fn image_data(mut png: &[u8]) -> Vec<u8> {
    let mut data = Vec::new();
    png = &png[8..];
    while let Some((length, rest)) = png.split_first_chunk() {
        let (chunk, rest) = rest.split_at(4 + u32::from_be_bytes(*length) as usize);
        data.extend(chunk.strip_prefix(b"IDAT").unwrap_or_default());
        png = &rest[4..];
    }
    data
}

#[test]
fn pngs_of_every_depth_and_of_several_strips() {
    let mut rng = fastrand::Rng::with_seed(1);
    let small = (1..20).flat_map(|width| [2, 3, 4, 5, 16, 17, 256].map(|count| (width, 3, count)));
    for (width, height, colors) in small.chain([(2001, 2500, 7)]) {
        let picture = Picture::from_fn(width, height, |_, _| rng.usize(..colors) as u8);
        let mut png = Vec::new();
        picture.write_png(&mut png, &reds(colors)).unwrap();
        let stream = image_data(&png);
        io::copy(&mut flate2::read::ZlibDecoder::new(&stream[..]), &mut io::sink()).unwrap();
        assert!(decode_png(png) == picture, "{width} by {height} in {colors} colours");
    }
}

#[test]
fn a_failed_row_or_an_empty_picture_is_an_error() {
    let stop = |_, _: &mut [u8]| Err(io::Error::other("stop"));
    let fault = |width| write_png(io::sink(), width, 1, &reds(2), stop).unwrap_err().to_string();
    assert_eq!(fault(1), "stop");
    assert_eq!(fault(0), "a PNG has 1 to 2147483647 pixels a side, not 0 by 1");
}

#[test]
fn enlarging_repeats_each_pixel() {
    let picture = Picture::from_fn(3, 2, |x, y| (x + 3 * y) as u8);
    assert_eq!(picture.enlarged(4), Picture::from_fn(12, 8, |x, y| picture.row(y / 4)[x / 4]));
}

#[test]
fn gif_frames_add_up_to_the_pictures() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (width, height, colors) in [(13, 7, 2), (13, 7, 4), (13, 7, 256), (900, 40, 17)] {
        let mut pixels = Vec::from_iter((0..width * height).map(|_| rng.usize(..colors) as u8));
        let (mut frames, mut bytes) = (Vec::new(), Vec::new());
        let mut animation =
            Animation::new(&mut bytes, Size::new(width, height), &reds(colors)).unwrap();
        for changes in (0..4).cycle().take(40) {
            for _ in 0..changes {
                pixels[rng.usize(..width * height)] = rng.usize(..colors) as u8;
            }
            let paint = |y: usize, row: &mut [u8]| {
                row.copy_from_slice(&pixels[y * width..][..width]);
                io::Result::Ok(())
            };
            animation.add(Duration::ZERO, paint).unwrap();
            frames.push(pixels.clone());
        }
        animation.finish().unwrap();

        let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
        pixels.fill(0);
        for expected in frames {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            assert_eq!((frame.left, usize::from(frame.width), frame.delay), (0, width, 2));
            for (pixel, &new) in
                pixels[usize::from(frame.top) * width..].iter_mut().zip(&*frame.buffer)
            {
                *pixel = if Some(new) == frame.transparent { *pixel } else { new };
            }
            assert!(pixels == expected, "{width} by {height} in {colors} colours");
        }
        assert!(decoder.read_next_frame().unwrap().is_none());
    }
}
