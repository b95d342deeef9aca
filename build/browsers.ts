/** The oldest browsers that pages are built for, as the README says. Firefox has had `:has()` since 121. */
export const BROWSERS: string[] = ['chrome111', 'firefox121', 'safari16.4'];
