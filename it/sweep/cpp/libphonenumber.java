import nativeports.libphonenumber_dev.cpp.phonenumbers.*;

/** Parses a national number, validates it, and formats it for abroad. */
class Job {
    public static void main(String[] args) throws Exception {
        PhoneNumberUtil util = PhoneNumberUtil.GetInstance();
        try (PhoneNumber number = new PhoneNumber()) {
            Check.equal(PhoneNumberUtil.ErrorType.NO_PARSING_ERROR, util.Parse("020 7946 0123", "GB", number));
            Check.equal(44, number.country_code());
            Check.that(util.IsValidNumber(number), "it is valid");
            String[] text = new String[1];
            util.Format(number, PhoneNumberUtil.PhoneNumberFormat.INTERNATIONAL, text);
            Check.equal("+44 20 7946 0123", text[0]);
        }
    }
}
