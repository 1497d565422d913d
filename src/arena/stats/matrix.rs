//! Newton's method, and the little linear algebra that it needs.

pub type Matrix = Vec<Vec<f64>>;

/// Where a log-likelihood is greatest, and the inverse of its information there. `derivatives` gives the gradient,
/// and the second derivatives negated.
pub fn most_likely(width: usize, derivatives: impl Fn(&[f64]) -> (Vec<f64>, Matrix)) -> (Vec<f64>, Matrix) {
    let (mut point, mut inverse) = (vec![0.0; width], Vec::new());
    for _ in 0..60 {
        let (gradient, information) = derivatives(&point);
        inverse = inverted(information);
        let step: Vec<_> = inverse.iter().map(|row| dot(row, &gradient)).collect();
        let longest = step.iter().fold(0.0, |most: f64, step| most.max(step.abs()));
        point.iter_mut().zip(step).for_each(|(value, step)| *value += step / longest.max(1.0));
        if longest < 1e-8 {
            break;
        }
    }
    (point, inverse)
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
fn inverted(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        for value in &mut pivot_row {
            *value /= pivot;
        }
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, above)| *value -= factor * above);
        }
        matrix[index] = pivot_row;
    }
    matrix
}
