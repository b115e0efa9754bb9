import nativeports.libginac_dev.cpp.*;

/** Builds a polynomial in two symbols, and evaluates it. */
class Job {
    public static void main(String[] args) throws Exception {
        ex x = new ex(new symbol("x"));
        ex y = new ex(new symbol("y"));
        ex sum = new ex(0);
        for (int i = 0; i < 3; i++) {
            ex term = Functions.pow(x, new ex(i)).multiply(Functions.pow(y, new ex(2 - i)));
            sum = sum.add(term.multiply(new ex(i + 1)));
        }
        Check.equal(2, sum.degree(x));
        Check.equal("3", sum.coeff(x, 2).toString());
        Check.contains("y^2", sum.toString());
    }
}
