import static nativeports.udunits2.Udunits2.*;

/** Converts miles to kilometres by the XML database. */
class Job {
    public static void main(String[] args) throws Exception {
        var units = ut_read_xml((String) null);
        Check.that(units != null, "the database is read");
        var converter = ut_get_converter(ut_parse(units, "mile", UT_ASCII), ut_parse(units, "km", UT_ASCII));
        Check.near(1.609344, cv_convert_double(converter, 1), 1e-9);
    }
}
