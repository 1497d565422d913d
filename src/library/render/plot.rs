//! Every plot of ours, as SVG that reads on a light page and on a dark one.

use std::fmt::Write;
use std::ops::Range;

use plotters::prelude::*;

use super::escaped;

const ACCENT: RGBColor = RGBColor(0x2a, 0x72, 0xc8);
const BOUND: RGBColor = RGBColor(0xd2, 0x69, 0x1e);
const INK: RGBColor = RGBColor(0x80, 0x80, 0x80);

/// That of a plot that shares a row with another.
pub const SIZE: (u32, u32) = (520, 260);

type Point = (f64, f64);

pub enum Mark {
    Line(Vec<Point>),
    /// A closed shape, in a colour such as `0xf4f1ea`, or else as a faint band round a line.
    Area(Vec<Point>, Option<u32>),
    Dot {
        at: Point,
        is_filled: bool,
    },
    /// A level across the plot, with its name.
    Bound(f64, &'static str),
    /// A dot that leads to a place on the page. `class` gives its colour.
    Link {
        at: Point,
        href: String,
        title: String,
        class: &'static str,
    },
}

pub struct Axis<'a> {
    range: Range<f64>,
    ticks: usize,
    /// In pixels.
    room: u32,
    label: Box<dyn Fn(&f64) -> String + 'a>,
}

impl<'a> Axis<'a> {
    pub fn numbers(range: Range<f64>) -> Self {
        let label = Box::new(|value: &f64| ((value * 1e6).round() / 1e6 + 0.0).to_string());
        Self { range, ticks: 7, room: 56, label }
    }

    /// Takes in the finite values, with a margin.
    pub fn over(values: impl Iterator<Item = f64>) -> Self {
        let ends = values.filter(|it| it.is_finite()).map(|it| (it, it));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let margin = if high > low { (high - low) / 16.0 } else { 1.0 };
        Self::numbers(low - margin..high + margin)
    }

    /// Gives about so many of the whole numbers a name each.
    pub fn named(range: Range<f64>, ticks: usize, name: impl Fn(usize) -> Option<String> + 'a) -> Self {
        let is_whole = |value: &&f64| (*value - value.round()).abs() < 1e-6;
        let label = move |value: &f64| {
            Some(value).filter(is_whole).and_then(|it| name(it.round() as usize)).unwrap_or_default()
        };
        let longest = (0..=range.end as usize).map(|it| label(&(it as f64)).chars().count()).max();
        Self { range, ticks, room: 16 + 8 * longest.unwrap_or(0) as u32, label: Box::new(label) }
    }
}

/// A plot under its caption, as HTML.
pub fn figure(caption: &str, size: (u32, u32), x: &Axis, y: &Axis, marks: &[Mark]) -> String {
    format!(
        "<figure><figcaption>{}</figcaption>\n{}</figure>\n",
        escaped(caption),
        plot(caption, size, x, y, marks)
    )
}

/// A figure with a row for each name, value and error. Its axis takes in `landmarks` too.
pub fn intervals(caption: &str, rows: &[(String, f64, f64)], landmarks: &[f64]) -> String {
    let height = |index: usize| (rows.len() - index) as f64;
    let marks = rows.iter().enumerate().flat_map(|(index, &(_, value, error))| {
        let span = [value - error, value + error].map(|end| (end, height(index)));
        [Mark::Line(span.into()), Mark::Dot { at: (value, height(index)), is_filled: true }]
    });
    let ends = rows.iter().flat_map(|&(_, value, error)| [value - error, value, value + error]);
    let name = |height: usize| Some(rows.get(rows.len().checked_sub(height)?)?.0.chars().take(28).collect());
    let names = Axis::named(0.5..rows.len() as f64 + 0.5, rows.len() + 1, name);
    let values = Axis::over(ends.chain(landmarks.iter().copied()));
    figure(caption, (SIZE.0, 44 + 28 * rows.len() as u32), &values, &names, &marks.collect::<Vec<_>>())
}

/// `size` is in pixels, and `title` is for those who cannot see it.
pub fn plot(title: &str, size: (u32, u32), x: &Axis, y: &Axis, marks: &[Mark]) -> String {
    let (mut svg, mut links) = (String::new(), String::new());
    let drawn = (|| {
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let mut chart = ChartBuilder::on(&canvas)
            .margin(10)
            .margin_right(24)
            .x_label_area_size(24)
            .y_label_area_size(y.room)
            .build_cartesian_2d(x.range.clone(), y.range.clone())?;
        let font = ("sans-serif", 15).into_font().color(&INK);
        let mut mesh = chart.configure_mesh();
        mesh.x_labels(x.ticks).x_label_formatter(&x.label).y_labels(y.ticks).y_label_formatter(&y.label);
        mesh.max_light_lines(0).set_all_tick_mark_size(3).label_style(font.clone());
        mesh.bold_line_style(INK.mix(0.2)).axis_style(INK).draw()?;
        let area = chart.plotting_area();
        let within = |&(across, up): &Point| {
            (across.clamp(x.range.start, x.range.end), up.clamp(y.range.start, y.range.end))
        };
        let path = |points: &[Point]| points.iter().map(within).collect::<Vec<_>>();
        for mark in marks {
            match mark {
                Mark::Line(points) => area.draw(&PathElement::new(path(points), ACCENT.stroke_width(2)))?,
                Mark::Area(points, None) => area.draw(&Polygon::new(path(points), ACCENT.mix(0.2)))?,
                Mark::Area(points, Some(colour)) => {
                    let [_, red, green, blue] = colour.to_be_bytes();
                    area.draw(&Polygon::new(path(points), RGBColor(red, green, blue)))?;
                    area.draw(&PathElement::new(path(points), INK))?;
                }
                Mark::Dot { at, is_filled } => {
                    area.draw(&Circle::new(
                        within(at),
                        5,
                        ShapeStyle { filled: *is_filled, ..ACCENT.stroke_width(2) },
                    ))?;
                }
                Mark::Bound(level, name) => {
                    let [left, right] = [x.range.start, x.range.end].map(|across| (across, *level));
                    area.draw(&PathElement::new([left, right], BOUND))?;
                    area.draw(&(EmptyElement::at(right) + Text::new(*name, (3, -5), font.clone())))?;
                }
                Mark::Link { at, href, title, class } => {
                    let ((across, down), title) = (chart.backend_coord(&within(at)), escaped(title));
                    let _ = writeln!(
                        links,
                        r#"<a href="{href}"><circle class="{class}" cx="{across}" cy="{down}" r="6"><title>{title}</title></circle></a>"#
                    );
                }
            }
        }
        canvas.present()
    })();
    drawn.expect("a string takes any drawing");
    let head = format!(r#"<svg class="graph" role="img" aria-label="{}""#, escaped(title));
    svg.replacen("<svg", &head, 1).replace("</svg>", &(links + "</svg>"))
}
