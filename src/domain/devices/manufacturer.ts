/** The maker of a catalogue entry that names none. */
export const DEFAULT_MANUFACTURER = 'Farm Climate';
