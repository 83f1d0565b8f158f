import { useNavigate } from '@tanstack/react-router';
import { CalendarDays } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Question } from '../../engine/contract.ts';
import { createView } from '../bridge/view-state.ts';
import { Button } from '../kit/Button.tsx';

/** Opens the calendar with the matches of a search lit up. */
export function ShowInCalendar({ question }: { question: Question }): ReactNode {
  const navigate = useNavigate();
  function open(): void {
    const { text, dismissed, period } = question;
    const filters = { ...question.filters, ...period };
    void navigate({
      to: '/calendar',
      state: createView({ 'calendar-search': { text, dismissed }, filters }),
    });
  }
  return (
    <Button variant="quiet" size="small" icon={CalendarDays} onClick={open}>
      Show in calendar
    </Button>
  );
}
