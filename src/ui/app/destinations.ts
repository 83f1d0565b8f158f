import {
  CalendarDays,
  Download,
  GraduationCap,
  MapPin,
  Rows3,
  Search,
  Settings,
  Trash2,
  Upload,
  Users,
} from 'lucide-react';

/** The screens in the navigation. `key` goes there when pressed after G; a tab stays in view on a phone. */
export const DESTINATIONS = [
  { to: '/', label: 'Search', icon: Search, key: 'h', group: 'tab' },
  { to: '/timeline', label: 'Timeline', icon: Rows3, key: 't', group: 'tab' },
  { to: '/calendar', label: 'Calendar', icon: CalendarDays, key: 'c', group: 'tab' },
  { to: '/people', label: 'People', icon: Users, key: 'p', group: 'browse' },
  { to: '/places', label: 'Places', icon: MapPin, key: 'l', group: 'browse' },
  { to: '/teach', label: 'Teach', icon: GraduationCap, key: 'a', group: 'manage' },
  { to: '/import', label: 'Import', icon: Download, key: 'i', group: 'manage' },
  { to: '/export', label: 'Export', icon: Upload, key: 'x', group: 'manage' },
  { to: '/trash', label: 'Trash', icon: Trash2, key: 'd', group: 'manage' },
  { to: '/settings', label: 'Settings', icon: Settings, key: 's', group: 'manage' },
] as const;

export type Destination = (typeof DESTINATIONS)[number];
